import type { Replay } from "../../../../engine/core/replay.ts";
import { compare, type Comparison } from "../../../../engine/analysis/compare.ts";
import { useStore } from "../../../app/state/store.ts";

const known = new WeakMap<Replay, Comparison>();

/** How the second timeline differs from the first, worked out once for all that show it. */
export function useComparison(): Comparison | null {
  const base = useStore((state) => state.base?.replay);
  const other = useStore((state) => state.other?.replay);
  if (!base || !other) return null;
  const comparison = known.get(other) ?? compare(base, other);
  known.set(other, comparison);
  return comparison;
}
