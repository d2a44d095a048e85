// SplitMix64 on 32-bit halves. BigInt would be plainer, and many times slower.

const TWO_32 = 2 ** 32;
const GAMMA_HIGH = 0x9e3779b9 | 0;
const GAMMA_LOW = 0x7f4a7c15;

export const highHalf = (value: bigint): number => Number(BigInt.asIntN(32, value >> 32n));
export const lowHalf = (value: bigint): number => Number(BigInt.asIntN(32, value));

/** The high half of a 64-bit product. Its low half is `Math.imul(aLow, bLow)`. */
function productHigh(aHigh: number, aLow: number, bHigh: number, bLow: number): number {
  const a0 = aLow & 0xffff;
  const a1 = aLow >>> 16;
  const b0 = bLow & 0xffff;
  const b1 = bLow >>> 16;
  const first = (Math.imul(a1, b0) + (Math.imul(a0, b0) >>> 16)) | 0;
  const second = (Math.imul(a0, b1) + (first & 0xffff)) | 0;
  const carry = (Math.imul(a1, b1) + (first >>> 16) + (second >>> 16)) | 0;
  return (carry + Math.imul(aHigh, bLow) + Math.imul(aLow, bHigh)) | 0;
}

/** Writes F(z + steps·γ) into `out`, high half first. */
function splitMix(zHigh: number, zLow: number, steps: number, out: Int32Array): void {
  const stepLow = Math.imul(steps, GAMMA_LOW);
  let low = (zLow + stepLow) | 0;
  const carry = ((zLow & stepLow) | ((zLow | stepLow) & ~low)) >>> 31;
  let high = (zHigh + productHigh(0, steps, GAMMA_HIGH, GAMMA_LOW) + carry) | 0;

  low ^= (low >>> 30) | (high << 2);
  high = productHigh(high ^ (high >>> 30), low, 0xbf58476d | 0, 0x1ce4e5b9);
  low = Math.imul(low, 0x1ce4e5b9);

  low ^= (low >>> 27) | (high << 5);
  high = productHigh(high ^ (high >>> 27), low, 0x94d049bb | 0, 0x133111eb);
  low = Math.imul(low, 0x133111eb);

  out[0] = high ^ (high >>> 31);
  out[1] = low ^ ((low >>> 31) | (high << 1));
}

/** The stream that deals out platforms, targets, speeds and departures. */
export class SetupStream {
  /** The latest value, high half first. */
  readonly value = new Int32Array(2);
  private readonly seedHigh: number;
  private readonly seedLow: number;
  private drawn = 0;

  constructor(seed: bigint) {
    this.seedHigh = highHalf(seed);
    this.seedLow = lowHalf(seed);
  }

  below(limit: number): number {
    splitMix(this.seedHigh, this.seedLow, ++this.drawn, this.value);
    return ((this.value[0] >>> 0) * (TWO_32 % limit) + (this.value[1] >>> 0)) % limit;
  }

  shuffle<T>(items: T[]): T[] {
    for (let index = items.length - 1; index > 0; index--) {
      const other = this.below(index + 1);
      [items[index], items[other]] = [items[other], items[index]];
    }
    return items;
  }
}

interface BreakdownOdds {
  seed: bigint;
  malfunctionRate: number;
  minDuration: number;
  maxDuration: number;
}

/** Breakdowns depend on seed, train and tick alone, so no order can move them. */
export class Breakdowns {
  /** The latest roll, high half first. */
  readonly value = new Int32Array(2);
  private readonly seedHigh: number;
  private readonly seedLow: number;
  private readonly odds: BreakdownOdds;
  /** 2³² and 2⁴⁸ modulo the rate, which fold a roll into a number that a double holds exactly. */
  private readonly fold32: number;
  private readonly fold48: number;

  constructor(odds: BreakdownOdds) {
    this.odds = odds;
    this.seedHigh = highHalf(odds.seed);
    this.seedLow = lowHalf(odds.seed);
    this.fold32 = TWO_32 % odds.malfunctionRate;
    this.fold48 = 2 ** 48 % odds.malfunctionRate;
  }

  /** How long the train breaks down for, if it is active at that tick. 0 for not at all. */
  roll(train: number, tick: number): number {
    const { value, odds } = this;
    const high = this.seedHigh ^ productHigh(0, tick, 0x5851f42d, 0x4c957f2d);
    const low = this.seedLow ^ Math.imul(tick, 0x4c957f2d) ^ Math.imul(train, 1_000_003);
    splitMix(high, low, 2, value);
    const folded = (value[0] >>> 16) * this.fold48 + (value[0] & 0xffff) * this.fold32 + (value[1] >>> 0);
    // `%` on doubles is a library call, and several times slower than this.
    if (Math.floor(folded / odds.malfunctionRate) * odds.malfunctionRate !== folded) return 0;
    return odds.minDuration + ((value[0] >>> 0) % (odds.maxDuration - odds.minDuration + 1));
  }
}
