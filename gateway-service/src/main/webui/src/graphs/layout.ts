import type { Schemas } from "../api/types";

type Entity = Schemas["Entity"];

export const keyOf = ({ type, name }: Pick<Entity, "type" | "name">) => `${type}: ${name}`;

export interface Placed {
  entity: Entity;
  /** From -1 to 1. */
  x: number;
  y: number;
}

/** Puts one entity in the middle, and the others on rings around it, each near the one that leads to it. `facts` are nearest first. */
export function layOut(middle: Entity, facts: Pick<Schemas["Fact"], "from" | "to">[]): Map<string, Placed> {
  type Branch = { entity: Entity; depth: number; children: Branch[] };
  const root: Branch = { entity: middle, depth: 0, children: [] };
  const branches = new Map([[keyOf(middle), root]]);
  for (const { from, to } of facts) {
    const [near, far] = branches.has(keyOf(from)) ? [from, to] : [to, from];
    const parent = branches.get(keyOf(near));
    if (parent && !branches.has(keyOf(far))) {
      const branch = { entity: far, depth: parent.depth + 1, children: [] };
      parent.children.push(branch);
      branches.set(keyOf(far), branch);
    }
  }

  const rings = Math.max(1, ...[...branches.values()].map(({ depth }) => depth));
  const leaves = ({ children }: Branch): number => children.reduce((sum, child) => sum + leaves(child), 0) || 1;
  const step = (2 * Math.PI) / leaves(root);
  const placed = new Map<string, Placed>();
  function place(branch: Branch, firstLeaf: number) {
    const angle = (firstLeaf + (leaves(branch) - 1) / 2) * step;
    const radius = branch.depth / rings;
    placed.set(keyOf(branch.entity), {
      entity: branch.entity,
      x: radius * Math.cos(angle),
      y: radius * Math.sin(angle),
    });
    let next = firstLeaf;
    for (const child of branch.children) {
      place(child, next);
      next += leaves(child);
    }
  }
  place(root, 0);
  return placed;
}
