// SplitMix64 on 32-bit halves. BigInt would be plainer, and many times slower.
import { lowest, only, type TrainSet } from "./trains.ts";

const TWO_32 = 2 ** 32;
const GAMMA = 0x9e3779b97f4a7c15n;

export const highHalf = (value: bigint): number => Number(BigInt.asIntN(32, value >> 32n));
export const lowHalf = (value: bigint): number => Number(BigInt.asIntN(32, value));

/** `%` on doubles is a library call, and several times slower than this. */
const remainder = (value: number, divisor: number): number => value - Math.floor(value / divisor) * divisor;

/** The high half of a 64-bit product. Its low half is `Math.imul(aLow, bLow)`. */
function productHigh(aHigh: number, aLow: number, bHigh: number, bLow: number): number {
  // A double rounds the product by 2¹¹ at most. Less its exact low half, it is that near a multiple of 2³².
  const carry = (((aLow >>> 0) * (bLow >>> 0) - (Math.imul(aLow, bLow) >>> 0)) * 2 ** -32 + 0.5) | 0;
  return (carry + Math.imul(aHigh, bLow) + Math.imul(aLow, bHigh)) | 0;
}

const [GAMMA_HIGH, GAMMA_LOW] = [highHalf(GAMMA), lowHalf(GAMMA)];
const [TWO_GAMMA_HIGH, TWO_GAMMA_LOW] = [highHalf(2n * GAMMA), lowHalf(2n * GAMMA)];

/** Writes the finaliser of a + b into `out`, high half first. */
function splitMix(aHigh: number, aLow: number, bHigh: number, bLow: number, out: Int32Array): void {
  let low = (aLow + bLow) | 0;
  let high = (aHigh + bHigh + (((aLow & bLow) | ((aLow | bLow) & ~low)) >>> 31)) | 0;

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
    const steps = ++this.drawn;
    const stepsHigh = productHigh(0, steps, GAMMA_HIGH, GAMMA_LOW);
    splitMix(this.seedHigh, this.seedLow, stepsHigh, Math.imul(steps, GAMMA_LOW), this.value);
    return remainder((this.value[0] >>> 0) * remainder(TWO_32, limit) + (this.value[1] >>> 0), limit);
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

  /** Those of the trains that break down, if they are active at that tick. */
  among(trains: TrainSet, tick: number): TrainSet {
    const { value, fold32, fold48 } = this;
    const rate = this.odds.malfunctionRate;
    const high = this.seedHigh ^ productHigh(0, tick, 0x5851f42d, 0x4c957f2d);
    const low = this.seedLow ^ Math.imul(tick, 0x4c957f2d);
    let struck = 0;
    for (let rest = trains; rest !== 0; rest &= rest - 1) {
      splitMix(high, low ^ Math.imul(lowest(rest), 1_000_003), TWO_GAMMA_HIGH, TWO_GAMMA_LOW, value);
      const folded = (value[0] >>> 16) * fold48 + (value[0] & 0xffff) * fold32 + (value[1] >>> 0);
      if (remainder(folded, rate) === 0) struck |= rest & -rest;
    }
    return struck;
  }

  /** The same for every tick up to one. */
  byTick(trains: TrainSet, lastTick: number): Int32Array {
    return new Int32Array(lastTick + 1).map((_, tick) => this.among(trains, tick));
  }

  /** How long a breakdown at that tick lasts. It comes from the same roll. */
  duration(train: number, tick: number): number {
    const { minDuration, maxDuration } = this.odds;
    this.among(only(train), tick);
    return minDuration + ((this.value[0] >>> 0) % (maxDuration - minDuration + 1));
  }
}
