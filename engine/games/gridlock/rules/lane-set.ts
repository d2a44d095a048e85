import { LANE_COUNT } from "./city.ts";

/** Sets of lanes, one bit each, so that a phase visits only the lanes with something to do. */
export const LANE_SET_WORDS = LANE_COUNT / 32;

export function include(set: Int32Array, member: number): void {
  set[member >> 5] |= 1 << member;
}

export function exclude(set: Int32Array, member: number): void {
  set[member >> 5] &= ~(1 << member);
}

/** The lowest member among `bits`, which come from one word of a set. `bits &= bits - 1` drops it. */
export const lowestMember = (word: number, bits: number): number => 32 * word + 31 - Math.clz32(bits & -bits);

export function membersOf(set: Int32Array): number[] {
  const members = [];
  for (let word = 0; word < LANE_SET_WORDS; word++) {
    for (let bits = set[word]; bits !== 0; bits &= bits - 1) members.push(lowestMember(word, bits));
  }
  return members;
}
