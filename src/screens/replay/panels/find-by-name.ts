import type { Ref } from "../../../../engine/text/prose.ts";
import { searchable } from "../../../../engine/text/search.ts";

/** The entries that `query` names: exact names first, then names that start with it, then any that hold it. */
export function findByName<T extends { ref: Ref; label: string }>(directory: T[], query: string): T[] {
  const wanted = searchable(query);
  if (wanted === "") return [];
  const ranks = [
    (name: string) => name === wanted,
    (name: string) => name.startsWith(wanted),
    (name: string) => name.includes(wanted),
  ];
  return directory
    .map((entry) => {
      const names = [entry.label, entry.ref, entry.ref.replace(/^\w+:/, "")].map(searchable);
      return { entry, rank: ranks.findIndex((fits) => names.some(fits)) };
    })
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
}
