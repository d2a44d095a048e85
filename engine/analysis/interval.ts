import { omit } from "es-toolkit";
import { signed } from "../text/prose.ts";

/** Student's t at 97.5%, for 1 to 5 degrees of freedom, where the series below is too rough. */
const SMALL_SAMPLE_T = [12.706, 4.303, 3.182, 2.776, 2.571];

function studentT(freedom: number): number {
  const whole = Math.floor(freedom + 1e-9);
  // The Cornish–Fisher series about the normal quantile, good to 0.002.
  if (whole > SMALL_SAMPLE_T.length)
    return 1.95996 + 2.37227 / freedom + 2.8225 / freedom ** 2 + 2.55585 / freedom ** 3;
  // Welch's degrees of freedom are fractions. Between whole ones, log t is nearly linear in their inverse.
  const [below, above] = [SMALL_SAMPLE_T[whole - 1], SMALL_SAMPLE_T[whole] ?? studentT(whole + 1)];
  return below * (above / below) ** ((1 - whole / freedom) * (whole + 1));
}

/** A mean with its 95% interval, which is unbounded for a single sample. */
export interface Interval {
  mean: number;
  low: number;
  high: number;
}

/** `spread` is the samples' standard deviation. */
export function meanInterval(samples: number[]): Interval & { spread: number } {
  const count = samples.length;
  const mean = samples.reduce((total, sample) => total + sample, 0) / count;
  if (count < 2) return { mean, spread: 0, low: -Infinity, high: Infinity };
  const squares = samples.reduce((total, sample) => total + (sample - mean) ** 2, 0);
  const spread = Math.sqrt(squares / (count - 1));
  const margin = (studentT(count - 1) * spread) / Math.sqrt(count);
  return { mean, spread, low: mean - margin, high: mean + margin };
}

export const intervalOf = (samples: number[]): Interval => omit(meanInterval(samples), ["spread"]);

/**
 * How far the samples' mean is above zero, as a normal deviate: 1.96 is the edge of the 95% interval. This is
 * Wallace's approximation to Student's t, which holds well into the tail.
 */
export function deviateOf(samples: number[]): number {
  const { mean, spread } = meanInterval(samples);
  if (mean === 0) return 0;
  const freedom = samples.length - 1;
  const tSquared = (samples.length * mean ** 2) / spread ** 2;
  const size = Math.sqrt(freedom * Math.log1p(tSquared / freedom)) * ((8 * freedom + 1) / (8 * freedom + 3));
  return Math.sign(mean) * size;
}

/** The 95% interval of `after`'s mean less `before`'s, for samples that do not pair. Each needs two at least. */
export function welchInterval(before: number[], after: number[]): Interval {
  const [a, b] = [before, after].map((samples) => {
    const { mean, spread } = meanInterval(samples);
    return { mean, variance: spread ** 2 / samples.length, freedom: samples.length - 1 };
  });
  const [mean, variance] = [b.mean - a.mean, a.variance + b.variance];
  const freedom = variance ** 2 / (a.variance ** 2 / a.freedom + b.variance ** 2 / b.freedom);
  const margin = variance === 0 ? 0 : studentT(freedom) * Math.sqrt(variance);
  return { mean, low: mean - margin, high: mean + margin };
}

/** Which side of zero a figure lies decides a verdict, so it is never rounded to zero. */
export const leaningText = (figure: number): string =>
  signed(figure, [1, 2, 3].find((decimals) => Number(figure.toFixed(decimals)) !== 0) ?? 1);

/** "+0.04 to +1.2". */
export const boundsText = ({ low, high }: Omit<Interval, "mean">): string =>
  `${leaningText(low)} to ${leaningText(high)}`;
