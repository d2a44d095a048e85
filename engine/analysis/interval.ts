/** Student's t at 97.5%, for 1 to 5 degrees of freedom, where the series below is too rough. */
const SMALL_SAMPLE_T = [12.706, 4.303, 3.182, 2.776, 2.571];

/** The Cornish–Fisher series about the normal quantile, good to 0.002. */
const studentT = (freedom: number): number =>
  SMALL_SAMPLE_T[freedom - 1] ?? 1.95996 + 2.37227 / freedom + 2.8225 / freedom ** 2 + 2.55585 / freedom ** 3;

interface MeanInterval {
  mean: number;
  /** The samples' standard deviation. */
  spread: number;
  /** The 95% interval of the mean. It is unbounded for a single sample. */
  low: number;
  high: number;
}

export function meanInterval(samples: number[]): MeanInterval {
  const count = samples.length;
  const mean = samples.reduce((total, sample) => total + sample, 0) / count;
  if (count < 2) return { mean, spread: 0, low: -Infinity, high: Infinity };
  const squares = samples.reduce((total, sample) => total + (sample - mean) ** 2, 0);
  const spread = Math.sqrt(squares / (count - 1));
  const margin = (studentT(count - 1) * spread) / Math.sqrt(count);
  return { mean, spread, low: mean - margin, high: mean + margin };
}
