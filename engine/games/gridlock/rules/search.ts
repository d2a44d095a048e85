/**
 * Cheapest paths, by A* in bands. Nodes whose estimated total falls within the current band are taken
 * first come, first served, and the rest are put off. That visits a few more nodes than a sorted queue
 * would, but the inner loop has no branch to mispredict, and runs nearly twice as fast.
 *
 * Of equally cheap ways into a node, the rules take the lowest lane id. A label is a distance with the
 * lane id below it, so the lowest label is the rules' choice whatever the order of visits.
 */
import { EXITS, LANE_HEAD, NODE_COUNT, NONE } from "./city.ts";

const BAND = 40;
const LANE_BITS = 9;
const NODE_BITS = 7;
const NODE_MASK = (1 << NODE_BITS) - 1;

/** A goal that is never reached, for measuring the whole city. */
export const EVERYWHERE = NODE_COUNT;

/** Lane and head in one number. Off the city's edge a way leads back to its own node, which never helps. */
const WAYS = Int32Array.from(EXITS, (lane, exit) =>
  lane === NONE ? exit >> 2 : (lane << NODE_BITS) | LANE_HEAD[lane],
);

/** Each search counts distances from a lower origin than the last, so old labels need no clearing. */
const LONGEST_DISTANCE = 1 << 16;
const HIGHEST_ORIGIN = (1 << (31 - LANE_BITS)) - 2 * LONGEST_DISTANCE;
const origin = new Int32Array(1);
const labels = new Int32Array(NODE_COUNT + 1);

/** Distance and node in one number. Within its band, a node can improve at most `BAND` times. */
const due = new Int32Array(EXITS.length * (BAND + 2));
const putOff = new Int32Array(due.length);

/** Of the last search. */
export const laneInto = (node: number): number => labels[node] & ((1 << LANE_BITS) - 1);
export const distanceTo = (node: number): number => (labels[node] >> LANE_BITS) - origin[0];

function lowerOrigin(): number {
  if (origin[0] === 0) {
    labels.fill(2 ** 31 - 1);
    return (origin[0] = HIGHEST_ORIGIN);
  }
  return (origin[0] -= LONGEST_DISTANCE);
}

/** `costs` are at `4 × lane + seat`. `estimates` must not exceed the true cost from each node to the goal. */
export function search(
  costs: Int16Array,
  seat: number,
  estimates: Int32Array,
  from: number,
  to: number,
): void {
  const start = lowerOrigin();
  labels[from] = start << LANE_BITS;
  due[0] = (start << NODE_BITS) | from;
  let dueCount = 1;
  let putOffCount = 0;
  // `x >> 31` is −1 for a negative x and otherwise 0. It stands in for an `if`, as a mask or a count.
  for (let limit = start + estimates[from] + BAND; ;) {
    for (let next = 0; next < dueCount; next++) {
      const node = due[next] & NODE_MASK;
      const soFar = due[next] >> NODE_BITS;
      if (soFar !== labels[node] >> LANE_BITS) continue;
      for (let exit = 4 * node; exit < 4 * node + 4; exit++) {
        const way = WAYS[exit];
        const lane = way >> NODE_BITS;
        const head = way & NODE_MASK;
        const distance = (soFar + costs[(lane << 2) | seat]) | 0;
        const label = labels[head];
        const change = (((distance << LANE_BITS) | lane) - label) | 0;
        labels[head] = label + (change & (change >> 31));
        const isShorter = (distance - (label >> LANE_BITS)) >> 31;
        const isBeyondBand = (limit - distance - estimates[head]) >> 31;
        due[dueCount] = putOff[putOffCount] = (distance << NODE_BITS) | head;
        dueCount = (dueCount - (isShorter & ~isBeyondBand)) | 0;
        putOffCount = (putOffCount - (isShorter & isBeyondBand)) | 0;
      }
    }
    const best = labels[to] >> LANE_BITS;
    if (best <= limit || putOffCount === 0) return;

    limit = Math.min(best, limit + BAND);
    const waiting = putOffCount;
    dueCount = putOffCount = 0;
    for (let next = 0; next < waiting; next++) {
      const entry = putOff[next];
      const isBeyondBand = (limit - (entry >> NODE_BITS) - estimates[entry & NODE_MASK]) >> 31;
      due[dueCount] = putOff[putOffCount] = entry;
      dueCount -= ~isBeyondBand;
      putOffCount -= isBeyondBand;
    }
  }
}
