import { session } from "./session";
import type { Schemas } from "./types";

type Lending = Pick<Schemas["Task"], "uses" | "model" | "triggers" | "on_failure"> &
  Pick<Schemas["Server"], "sources"> &
  Pick<Schemas["Graph"], "folders">;

function without<T>(key: string, item: T): T {
  return item instanceof Object && Reflect.get(item, key) !== session.person_id ? { ...item, [key]: undefined } : item;
}

/**
 * The API names whose access each part uses. Sent back, that would ask to lend theirs for whatever has changed. Left out,
 * they stay the lender of the rest. This person's id is never read from the API, and is how they take a part over.
 */
export function withoutLenders<T extends object>(changes: T): T {
  const { sources, folders, uses, model, triggers, on_failure } = changes as Lending;
  return {
    ...changes,
    ...(sources && { sources: sources.map((source) => without("bound_by", without("added_by", source))) }),
    ...(folders && { folders: folders.map((folder) => without("bound_by", folder)) }),
    ...(model && { model: without("bound_by", model) }),
    ...(uses && {
      uses: Object.fromEntries(
        Object.entries(uses).map(([kind, list]) => [kind, list?.map((bound) => without("bound_by", bound))]),
      ),
    }),
    ...(triggers && { triggers: triggers.map((trigger) => without("run_as", trigger)) }),
    ...(on_failure && { on_failure: on_failure.map((route) => without("run_as", route)) }),
  };
}
