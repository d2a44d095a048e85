/**
 * PCG32 (XSH-RR). The 64-bit state and increment are four 32-bit words, low half first, which is
 * also their order in the digest. BigInt is used only for seeding: it is far too slow to draw with.
 */

const MULTIPLIER = 6364136223846793005n;
const MULTIPLIER_HIGH = Number(MULTIPLIER >> 32n);
const MULTIPLIER_LOW = Number(BigInt.asUintN(32, MULTIPLIER));

export function seedGenerator(generator: Int32Array, seed: bigint): void {
  const increment = 2n * BigInt.asUintN(31, seed) + 1n;
  const state = (increment + seed) * MULTIPLIER + increment;
  generator.set([state, state >> 32n, increment, 0n].map((word) => Number(BigInt.asIntN(32, word))));
}

export function nextOutput(generator: Int32Array): number {
  const low = generator[0];
  const high = generator[1];

  // The low word's product needs 64 bits. Its top half is summed from 16-bit pieces.
  const lower = Math.imul(low & 0xffff, MULTIPLIER_LOW & 0xffff) >>> 16;
  const middle = (Math.imul(low >>> 16, MULTIPLIER_LOW & 0xffff) + lower) | 0;
  const across = (Math.imul(low & 0xffff, MULTIPLIER_LOW >>> 16) + (middle & 0xffff)) | 0;
  const upper = Math.imul(low >>> 16, MULTIPLIER_LOW >>> 16) + (middle >>> 16) + (across >>> 16);
  const product = Math.imul(low, MULTIPLIER_LOW);
  const sum = (product + generator[2]) | 0;
  const carry = ((product & generator[2]) | ((product | generator[2]) & ~sum)) >>> 31;
  generator[0] = sum;
  generator[1] = upper + Math.imul(low, MULTIPLIER_HIGH) + Math.imul(high, MULTIPLIER_LOW) + carry;

  const mixedLow = low ^ ((low >>> 18) | (high << 14));
  const mixedHigh = high ^ (high >>> 18);
  const word = (mixedLow >>> 27) | (mixedHigh << 5);
  const rotation = high >>> 27;
  return (word >>> rotation) | (word << -rotation);
}

export const draw = (generator: Int32Array, bound: number): number => (nextOutput(generator) >>> 0) % bound;
