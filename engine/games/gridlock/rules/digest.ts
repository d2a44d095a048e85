/** The game's digest: 32-bit FNV-1a over little-endian words. */
import { LANE_COUNT } from "./city.ts";
import type { State } from "./state.ts";
import { cellIn, laneIn, stateIn, vanWords } from "./vans.ts";

const OFFSET_BASIS = 0x811c9dc5 | 0;
const PRIME = 16777619;
// A zero byte only multiplies, so the empty top of a small word folds into one power of the prime.
const PRIME_SQUARED = Math.imul(PRIME, PRIME);
const PRIME_CUBED = Math.imul(PRIME_SQUARED, PRIME);
const PRIME_FOURTH = Math.imul(PRIME_CUBED, PRIME);

const mixByteWord = (hash: number, word: number): number => Math.imul(hash ^ word, PRIME_FOURTH);

function mixWord(hash: number, word: number): number {
  const second = Math.imul(hash ^ (word & 255), PRIME) ^ ((word >> 8) & 255);
  if (word >> 16 === 0) return Math.imul(second, PRIME_CUBED);
  const third = Math.imul(second, PRIME) ^ ((word >> 16) & 255);
  return Math.imul(Math.imul(third, PRIME) ^ (word >>> 24), PRIME);
}

export function digest(state: State, vans = vanWords(state)): number {
  const { target, parcel, occupancy, vanCount } = state;
  let hash = mixWord(OFFSET_BASIS, state.tick[0]);
  for (let van = 0; van < vanCount; van++) {
    const word = vans[van];
    hash = mixWord(hash, laneIn(word));
    hash = mixByteWord(hash, cellIn(word));
    hash = mixByteWord(hash, stateIn(word));
    hash = mixByteWord(hash, target[van]);
    hash = mixWord(hash, parcel[van]);
  }
  for (let index = 0; index < LANE_COUNT; index++) hash = mixByteWord(hash, occupancy[index]);
  for (const words of [state.delivered, state.backlog, state.generator]) {
    for (let index = 0; index < words.length; index++) hash = mixWord(hash, words[index]);
  }
  return hash >>> 0;
}

export const digestText = (value: number): string => value.toString(16).padStart(8, "0");
