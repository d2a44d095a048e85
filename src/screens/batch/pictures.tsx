import { clamp } from "es-toolkit";
import { leaningOf, type Difference } from "../../../engine/report/paired/figures.ts";

const percentOf = (share: number) => `${(100 * share).toFixed(2)}%`;

/** A share, from 0 to 1. Its figure always stands beside it. */
export function Bar({ share, tone = "accent" }: { share: number; tone?: "accent" | "good" | "warning" }) {
  return (
    <svg className={`share-bar ${tone}`} aria-hidden>
      <rect className="whole" width="100%" height="100%" rx="2" />
      <rect width={percentOf(Math.min(1, share))} height="100%" rx="2" />
    </svg>
  );
}

const toneOf = (difference: Difference) => ["severe", "muted", "good"][leaningOf(difference) + 1];

/** A mean and its interval, either side of a line at no difference. */
export function IntervalPicture({ difference, label }: { difference: Difference; label: string }) {
  const { mean } = difference;
  const [low, high] = [difference.low ?? mean, difference.high ?? mean];
  const reach = 1.25 * Math.max(-low, high) || 1;
  const x = (value: number) => percentOf(0.5 + value / (2 * reach));
  return (
    <svg className={`interval ${toneOf(difference)}`} role="img" aria-label={label}>
      <line className="axis" x1="0" x2="100%" y1="34" y2="34" />
      <line className="zero" x1="50%" x2="50%" y1="14" y2="52" />
      <line className="range" x1={x(low)} x2={x(high)} y1="34" y2="34" />
      <circle cx={x(mean)} cy="34" r="7" />
      <text className="figure" x={x(mean)} y="16" textAnchor="middle">
        {label.split(" ")[0]}
      </text>
      <text x="0" y="68">
        ← worse
      </text>
      <text x="50%" y="68" textAnchor="middle">
        no difference
      </text>
      <text x="100%" y="68" textAnchor="end">
        better →
      </text>
    </svg>
  );
}

/** Two or three seeds would be slabs. */
const FEWEST_BAR_PLACES = 12;

/** A bar a seed, from the worst loss to the best gain. `differences` are in order. */
export function SeedBars({ differences, label }: { differences: number[]; label: string }) {
  const [lowest, highest] = [Math.min(0, differences[0]), Math.max(0, differences.at(-1)!)];
  const span = highest - lowest || 1;
  const gap = differences.length <= 120 ? 0.2 : 0;
  // Tie-breaks are a thousandth of the largest change, and must still be seen to have a side.
  const least = span / 50;
  const barsOf = (sign: number) =>
    differences
      .map((value, index) => {
        const [from, height] =
          sign === 0 ? [least / 2, -least] : [0, -sign * Math.max(2 * least, sign * value)];
        return Math.sign(value) === sign
          ? `M${index + gap / 2} ${from}v${height}h${1 - gap}v${-height}z`
          : "";
      })
      .join("");
  const width = Math.max(differences.length, FEWEST_BAR_PLACES);
  const box = [(differences.length - width) / 2, -highest - 2 * least, width, span + 4 * least].join(" ");
  return (
    <svg className="seed-bars" viewBox={box} preserveAspectRatio="none" role="img" aria-label={label}>
      <path className="severe" d={barsOf(-1)} />
      <path className="muted" d={barsOf(0)} />
      <path className="good" d={barsOf(1)} />
    </svg>
  );
}

/** A path of upright bars, a unit apart, that stand on y = 0. */
export function columnsPath(heights: number[]): string {
  const gap = heights.length <= 120 ? 0.16 : 0;
  return heights
    .map((height, index) => (height > 0 ? `M${index + gap / 2} 0v${-height}h${1 - gap}V0z` : ""))
    .join("");
}

/** A mean and its interval, on a scale that several share. */
export function Estimate({
  mean,
  interval,
  scale,
}: {
  mean: number;
  interval: { low: number; high: number } | null;
  scale: [number, number];
}) {
  const [from, to] = scale;
  const x = (value: number) => percentOf(to > from ? clamp((value - from) / (to - from), 0, 1) : 0.5);
  return (
    <svg className="interval estimate accent" aria-hidden>
      <line className="axis" x1="0" x2="100%" y1="50%" y2="50%" />
      {interval && <line className="range" x1={x(interval.low)} x2={x(interval.high)} y1="50%" y2="50%" />}
      <circle cx={x(mean)} cy="50%" r="6" />
    </svg>
  );
}
