import { signed } from "../../../../engine/text/prose.ts";

/** A signed difference, green where it is a gain. `better` is the sign of a gain, or 0 if neither is. */
export function Delta({ value, better = 1 }: { value: number; better?: number }) {
  const tone = value * better > 0 ? "good" : value * better < 0 ? "severe" : "muted";
  return <span className={tone}>{value === 0 ? "±0" : signed(value)}</span>;
}
