import { Paper, UnstyledButton } from "@mantine/core";
import type { Schemas } from "../api/types";
import { keyOf, layOut } from "./layout";

type Entity = Schemas["Entity"];

const percent = (position: number) => `${50 + 40 * position}%`;

/** Draws the facts around an entity. The table beside it says the same to those who cannot see it. */
export function Neighborhood({
  middle,
  facts,
  onChoose,
}: {
  middle: Entity;
  facts: Schemas["Fact"][];
  onChoose: (entity: Entity) => void;
}) {
  const placed = layOut(middle, facts);
  // Several relations between two entities share one line.
  const lines = Map.groupBy(facts, ({ from, to }) => JSON.stringify([keyOf(from), keyOf(to)]));
  return (
    <Paper component="figure" aria-label={`Around ${middle.name}`} className="neighborhood" withBorder>
      <svg aria-hidden="true">
        <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="9" markerHeight="9" orient="auto">
          <path d="M0 0 8 4 0 8z" />
        </marker>
        {[...lines].map(([key, shared]) => {
          const [from, to] = (JSON.parse(key) as string[]).map((end) => placed.get(end));
          if (!from || !to) {
            return null;
          }
          const at = (part: number) => ({
            x: percent(from.x + part * (to.x - from.x)),
            y: percent(from.y + part * (to.y - from.y)),
          });
          return (
            <g key={key}>
              <line x1={at(0).x} y1={at(0).y} x2={at(0.7).x} y2={at(0.7).y} markerEnd="url(#arrow)" />
              <line x1={at(0.7).x} y1={at(0.7).y} x2={at(1).x} y2={at(1).y} />
              <text {...at(0.45)}>{[...new Set(shared.map(({ relation }) => relation))].join(", ")}</text>
            </g>
          );
        })}
      </svg>
      {[...placed].map(([key, { entity, x, y }]) => (
        <UnstyledButton
          key={key}
          title={key}
          aria-current={entity === middle}
          style={{ left: percent(x), top: percent(y) }}
          onClick={() => onChoose(entity)}
        >
          {entity.name}
        </UnstyledButton>
      ))}
    </Paper>
  );
}
