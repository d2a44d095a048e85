import { SEAT_COUNT } from "../../replay/episode.ts";
import { Count, Trains } from "./state.ts";
import { lowest } from "./trains.ts";
import type { World } from "./world.ts";

/** One tick's values, in the order absorbed. It has room for 24 trains with the longest arguments allowed. */
const values = new Int32Array(2048);

/** Folds the tick just played into the game's running hash. */
export function absorbTick(world: World): void {
  absorb(world.state.hash, listValues(world));
}

/** Sixteen hex digits, from two halves. */
export const hashText = (high: number, low: number): string =>
  (high >>> 0).toString(16).padStart(8, "0") + (low >>> 0).toString(16).padStart(8, "0");

function listValues({ state, book }: World): number {
  const { status, cell, heading, progress, malfunctionLeft, stalledTicks, order, sets, counts } = state;
  let count = 0;
  for (let train = 0; train < status.length; train++) {
    const { verb, bytes } = book.orders[order[train]];
    values[count++] = train;
    values[count++] = status[train];
    values[count++] = cell[train];
    values[count++] = heading[train];
    values[count++] = progress[train];
    values[count++] = malfunctionLeft[train];
    values[count++] = stalledTicks[train];
    values[count++] = verb;
    for (let index = 0; index < bytes.length; index++) values[count++] = bytes[index];
  }
  values[count++] = counts[Count.arrivedTotal];
  values[count++] = counts[Count.fleetOnTime];
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    values[count++] = state.arrivedBySeat[seat];
    values[count++] = state.onTimeBySeat[seat];
  }
  for (let rest = sets[Trains.jam]; rest !== 0; rest &= rest - 1) values[count++] = 17 + lowest(rest);
  for (let rest = sets[Trains.deadlock]; rest !== 0; rest &= rest - 1) values[count++] = 34 + lowest(rest);
  values[count++] = counts[Count.tick];
  return count;
}

/** For each value: m = (H xor (value + 0x9E37)) · (2⁴⁰ + 0x1B3), then H = m xor (m >> 29). */
function absorb(hash: Int32Array, count: number): void {
  let high = hash[0];
  let low = hash[1];
  for (let index = 0; index < count; index++) {
    low ^= values[index] + 0x9e37;
    const carry = (Math.imul(low >>> 16, 0x1b3) + (Math.imul(low & 0xffff, 0x1b3) >>> 16)) >>> 16;
    high = (Math.imul(high, 0x1b3) + (low << 8) + carry) | 0;
    low = Math.imul(low, 0x1b3);
    low ^= (low >>> 29) | (high << 3);
    high ^= high >>> 29;
  }
  hash[0] = high;
  hash[1] = low;
}
