import { useState } from "react";
import { useLocation, useSearchParams } from "react-router";
import type { Editing } from "./editing";

/** A list's filters, kept in the address so that Back, a reload and a link keep them. Each is text, and has its default here. */
export function useFilters<T extends object>(defaults: T): Editing<T> {
  const [query, setQuery] = useSearchParams();
  const { key } = useLocation();
  // The address changes a moment after a key is pressed, which is too late for a text field.
  const [typed, setTyped] = useState<{ at: string; value: T }>();
  const stored = Object.entries(defaults).map(([name, otherwise]) => [name, query.get(name) ?? otherwise]);
  const value = typed?.at === key ? typed.value : (Object.fromEntries(stored) as T);

  function change(changes: Partial<T>) {
    const now = { ...value, ...changes };
    const next = new URLSearchParams(query);
    for (const [name, text] of Object.entries(now)) {
      if (text && text !== defaults[name as keyof T]) {
        next.set(name, String(text));
      } else {
        next.delete(name);
      }
    }
    setTyped({ at: key, value: now });
    setQuery(next, { replace: true, preventScrollReset: true, flushSync: true });
  }

  return { value, change };
}
