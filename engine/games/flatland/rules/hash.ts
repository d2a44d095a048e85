import { SEAT_COUNT } from "../../../core/episode.ts";
import { Count, Trains } from "./state.ts";
import { lowest } from "./trains.ts";
import type { World } from "./world.ts";

/** The values about to be absorbed: a train with the longest argument allowed, or the totals and both flags. */
const pending = new Int32Array(80);

/** Sixteen hex digits, from two halves. */
export const hashText = (high: number, low: number): string =>
  (high >>> 0).toString(16).padStart(8, "0") + (low >>> 0).toString(16).padStart(8, "0");

/** Folds the tick just played into the game's running hash. */
export function absorbTick(world: World): void {
  absorbTrains(world, pending);
  absorbTotals(world, pending);
}

function absorbTrains({ state, book: { orders } }: World, values: Int32Array): void {
  const { status, cell, heading, progress, malfunctionLeft, stalledTicks, order, hash } = state;
  for (let train = 0, trainCount = status.length; train < trainCount; train++) {
    const { verb, bytes } = orders[order[train]];
    values[0] = train;
    values[1] = status[train];
    values[2] = cell[train];
    values[3] = heading[train];
    values[4] = progress[train];
    values[5] = malfunctionLeft[train];
    values[6] = stalledTicks[train];
    values[7] = verb;
    for (let index = 0; index < bytes.length; index++) values[8 + index] = bytes[index];
    absorb(hash, values, 8 + bytes.length);
  }
}

function absorbTotals({ state }: World, values: Int32Array): void {
  const { sets, counts } = state;
  let count = 0;
  values[count++] = counts[Count.arrivedTotal];
  values[count++] = counts[Count.fleetOnTime];
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    values[count++] = state.arrivedBySeat[seat];
    values[count++] = state.onTimeBySeat[seat];
  }
  for (let rest = sets[Trains.jam]; rest !== 0; rest &= rest - 1) values[count++] = 17 + lowest(rest);
  for (let rest = sets[Trains.deadlock]; rest !== 0; rest &= rest - 1) values[count++] = 34 + lowest(rest);
  values[count++] = counts[Count.tick];
  absorb(state.hash, values, count);
}

/**
 * For each value: m = (H xor (value + 0x9E37)) · (2⁴⁰ + 0x1B3), then H = m xor (m >> 29). Each round
 * waits on the last, so what the high half adds to the low one, which is ready latest, goes in last.
 */
function absorb(hash: Int32Array, values: Int32Array, count: number): void {
  let high = hash[0];
  let low = hash[1];
  let shiftedIn = 0;
  for (let index = 0; index < count; index++) {
    low = low ^ (values[index] + 0x9e37) ^ (shiftedIn << 3);
    // The top 23 bits of `low` settle the carry, unless the bottom 9 could tip it over.
    const rough = Math.imul(low >>> 9, 0x1b3);
    const exact = (rough + (Math.imul(low & 0x1ff, 0x1b3) >>> 9)) | 0;
    const product = (rough & 0x7ffe00) === 0x7ffe00 ? exact : rough;
    shiftedIn = (((Math.imul(high, 0x1b3) + (low << 8)) | 0) + (product >>> 23)) | 0;
    high = shiftedIn ^ (shiftedIn >>> 29);
    low = Math.imul(low, 0x1b3);
    low ^= low >>> 29;
  }
  hash[0] = high;
  hash[1] = low ^ (shiftedIn << 3);
}
