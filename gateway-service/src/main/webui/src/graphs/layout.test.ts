import { expect, test } from "vitest";
import { layOut } from "./layout";

const entity = (name: string) => ({ type: "Thing", name });
const fact = (from: string, to: string) => ({ from: entity(from), to: entity(to) });

test("each entity has a place of its own, as far out as it is relations away", () => {
  const placed = [
    ...layOut(entity("a"), [
      fact("a", "b"),
      fact("c", "a"),
      fact("a", "a"),
      fact("b", "c"),
      fact("d", "b"),
      fact("b", "e"),
    ]).values(),
  ];

  expect(Object.fromEntries(placed.map(({ entity, x, y }) => [entity.name, Math.hypot(x, y).toFixed(1)]))).toEqual({
    a: "0.0",
    b: "0.5",
    c: "0.5",
    d: "1.0",
    e: "1.0",
  });
  expect(new Set(placed.map(({ x, y }) => `${x.toFixed(2)} ${y.toFixed(2)}`)).size).toBe(5);
});
