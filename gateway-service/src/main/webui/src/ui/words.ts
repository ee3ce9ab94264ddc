/** needs_reconnection becomes "Needs reconnection". */
export function sentence(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** A JSON Pointer as a form's reader counts: /triggers/0/schedule becomes "Triggers › 1 › schedule". */
export function place(pointer: string): string {
  const parts = pointer.split("/").slice(1);
  return sentence(
    parts
      .map((part) => (/^\d+$/.test(part) ? Number(part) + 1 : part.replaceAll("~1", "/").replaceAll("~0", "~")))
      .join(" › "),
  );
}

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (milliseconds < 1000) {
    return `${Math.round(milliseconds)} ms`;
  }
  if (seconds < 60) {
    return `${(milliseconds / 1000).toFixed(1)} s`;
  }
  return seconds < 3600
    ? `${Math.floor(seconds / 60)} min ${seconds % 60} s`
    : `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
}

export function size(bytes: number): string {
  if (bytes < 1024) {
    return `${bytes} B`;
  }
  return bytes < 2 ** 20 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

export function slug(name: string): string {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, 63);
}

export function matches(search: string, ...texts: (string | undefined)[]): boolean {
  const all = texts.join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}

export const options = <T extends string>(values: readonly T[]) =>
  values.map((value) => ({ value, label: sentence(value) }));

/** A list's choices together with what is chosen, which stays a choice even if this person cannot see it. */
export const distinct = (...names: (string | undefined)[]) => [...new Set(names.flatMap((name) => name || []))];
