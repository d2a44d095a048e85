/** What the step keeps only to be quick: all of it follows from the rule state and the notes. */
import { SEAT_COUNT } from "../../../core/episode.ts";
import type { Take } from "./buffer.ts";
import { DISTRICT_COUNT, LANE_COUNT, LANE_KINDS } from "./city.ts";
import { LANE_SET_WORDS } from "./sets.ts";
import { HOLD_COUNT, REASON_COUNT } from "./reasons.ts";

const inPairs = ({ buffer, byteOffset, length }: Int16Array) =>
  new Int32Array(buffer, byteOffset, length / 2);

export function layOutCache(take: Take, vans: number, laneCells: number, noise: Int16Array) {
  const vanSet = () => take(Int32Array, Math.ceil(vans / 32));
  const laneSet = () => take(Int32Array, LANE_SET_WORDS);
  const cost = take(Int16Array, LANE_COUNT * SEAT_COUNT);
  const tariffs = new Int16Array((laneCells + 1) * LANE_KINDS * SEAT_COUNT);
  return {
    // When a phase next has work to do, or last left some for another.
    nextLoadedTick: take(Int32Array, 1),
    nextAspectTick: take(Int32Array, 1),
    dockedTick: take(Int32Array, 1),
    /** The last tick in which a van changed lane or route. */
    shiftedTick: take(Int32Array, 1),

    // The vans that each phase may change.
    idle: vanSet(),
    loading: vanSet(),
    ready: vanSet(),
    /** Ready vans by what holds them. Each word of a set is at `word × HOLD_COUNT + hold`. */
    held: take(Int32Array, Math.ceil(vans / 32) * HOLD_COUNT),
    /** On the road, and not come to a stop. */
    rolling: vanSet(),
    /** Rolling, and sure to advance at the next movement step with nothing to note. */
    cruising: vanSet(),
    awaitsReplan: take(Uint8Array, vans),
    /** The furthest cell that each van can reach while those ahead of it stay in the lane. */
    stopCell: take(Uint8Array, vans),

    // By lane: how many vans are packed against its stop line, and the last of them.
    packed: take(Uint8Array, LANE_COUNT),
    lastPacked: take(Int16Array, LANE_COUNT),
    fullLanes: laneSet(),
    fullLaneCount: take(Int32Array, 1),
    // By service rank: the lanes with a van on the stop line, and those that have green.
    stopLines: laneSet(),
    green: laneSet(),
    /** Lanes whose jam flag may have to change, and whether there are any. */
    jamSuspects: laneSet().fill(-1),
    hasJamSuspects: take(Uint8Array, 1).fill(1),

    districtVans: take(Int32Array, DISTRICT_COUNT),
    districtFullLanes: take(Uint8Array, DISTRICT_COUNT),

    // Lane costs, at `4 × lane + seat`. A pair holds two seats in one word.
    cost,
    costPairs: inPairs(cost),
    noisePairs: inPairs(noise),
    /** Costs before noise, by occupancy, kind of lane and seat. 0 until worked out, and in no snapshot. */
    tariffs,
    tariffPairs: inPairs(tariffs),

    // The notes, counted.
    /** Vans at `seat × REASON_COUNT + reason`. */
    reasonCounts: take(Int16Array, SEAT_COUNT * REASON_COUNT),
    /** By seat: vans that moved in this tick and were then stopped. */
    stoppedAfterMoving: take(Int32Array, SEAT_COUNT),
    /** By lane: vans noted as queueing, with a byte for each seat. A whole fleet fits a byte, so words can be summed. */
    queueing: take(Int32Array, LANE_COUNT),
    /** By lane: vans in it that wait for another van. */
    obstructed: take(Uint8Array, LANE_COUNT),
    obstructedLanes: laneSet(),
    /** By lane out of a depot: ready vans that were refused it. */
    turnedAway: take(Uint8Array, LANE_COUNT),
  };
}
