/** A set of trains, with bit `i` for train `i`. There are never more than 24. */
export type TrainSet = number;

export const only = (train: number): TrainSet => 1 << train;
export const has = (set: TrainSet, train: number): boolean => (set & (1 << train)) !== 0;

/** The lowest index in the set, or −1. `rest &= rest - 1` drops it, which is how hot loops go through a set. */
export const lowest = (set: TrainSet): number => 31 - Math.clz32(set & -set);

export function membersOf(set: TrainSet): number[] {
  const members = [];
  for (let rest = set; rest !== 0; rest &= rest - 1) members.push(lowest(rest));
  return members;
}

export function sizeOf(set: TrainSet): number {
  let size = 0;
  for (let rest = set; rest !== 0; rest &= rest - 1) size++;
  return size;
}

/** A train's public id, which is also its ref. */
export const trainId = (train: number): string => `T${String(train + 1).padStart(2, "0")}`;

export const trainIds = (set: TrainSet): string[] => membersOf(set).map(trainId);

export const trainIndex = (id: string): number => Number(id.slice(1)) - 1;

/** Follows `next` from a train while it stays `within` a set. Gives the loop that it runs into, if any. */
export function loopFrom(start: number, next: Int32Array, within: TrainSet): TrainSet {
  let train = start;
  for (let seen = 0; !has(seen, train); train = next[train]) {
    if (!has(within, train)) return 0;
    seen |= only(train);
  }
  let loop = 0;
  for (; !has(loop, train); train = next[train]) loop |= only(train);
  return loop;
}
