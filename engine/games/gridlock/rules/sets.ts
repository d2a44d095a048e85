import { LANE_COUNT } from "./city.ts";

/** Sets of lanes or vans, one bit each, so that a phase visits only those with something to do. */
export const LANE_SET_WORDS = LANE_COUNT / 32;

export function include(set: Int32Array, member: number): void {
  set[member >> 5] |= 1 << member;
}

export function exclude(set: Int32Array, member: number): void {
  set[member >> 5] &= ~(1 << member);
}

/** The lowest member among `bits`, which come from one word of a set. `bits &= bits - 1` drops it. */
export const lowestMember = (word: number, bits: number): number => 32 * word + 31 - Math.clz32(bits & -bits);

/** The first member from `start` on. If none comes before `end`, the result is `end` or more. */
export function nextMember(set: Int32Array, start: number, end: number): number {
  for (let word = start >> 5, mask = -1 << start; 32 * word < end; word++, mask = -1) {
    const bits = set[word] & mask;
    if (bits !== 0) return lowestMember(word, bits);
  }
  return end;
}

export function membersOf(set: Int32Array): number[] {
  const members = [];
  for (let word = 0; word < LANE_SET_WORDS; word++) {
    for (let bits = set[word]; bits !== 0; bits &= bits - 1) members.push(lowestMember(word, bits));
  }
  return members;
}
