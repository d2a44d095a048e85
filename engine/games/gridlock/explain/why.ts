import type { Why } from "../../../core/explainer.ts";
import { isLive } from "../../../core/findings.ts";
import { seatLink } from "../../../text/phrases.ts";
import { counted, listOf, prose, tickLink, type Prose } from "../../../text/prose.ts";
import { chainOf, type Chain } from "../analysis/chain.ts";
import { incidentsOf } from "../analysis/incidents.ts";
import { CAUSES } from "../analysis/ledger.ts";
import { hasWaitedLong } from "../analysis/starvation-watch.ts";
import { laneRef, vanRef } from "../refs.ts";
import { LANE_HEAD, NONE } from "../rules/city.ts";
import { releaseAllowance, roadCap } from "../rules/plan.ts";
import { AWAITING_SERVICE, isStanding, RED_LIGHT } from "../rules/reasons.ts";
import { isGreen, ticksUntilChange } from "../rules/signals.ts";
import type { State } from "../rules/state.ts";
import { blockerOf, reasonName, vansIn } from "../rules/vans.ts";
import type { GridlockReplay } from "../types.ts";
import { queueWhy } from "./queue.ts";
import { laneLink, nodeLink, vanLink } from "../words.ts";

/** The ledger's labels, except where those would not read as what one van is doing. */
const STATUS_WORDS: Record<string, string> = {
  ...Object.fromEntries(CAUSES.map(({ id, label }) => [id, label])),
  docking: "Just docked",
  "no-orders": "Idle: no orders",
  "awaiting-release": "Ready for the next release",
  "red-light": "At a red light",
};

/** A van's reason is that of the tick just played, and the board shows the lights of the next. */
function turningWords(state: State, van: number): string | null {
  const reason = state.reason[van];
  if (reason !== RED_LIGHT && reason !== AWAITING_SERVICE) return null;
  const isRed = !isGreen(state.config, state.lane[van], state.tick[0]);
  return isRed === (reason === RED_LIGHT) ? null : `just turning ${isRed ? "red" : "green"}`;
}

export function statusWords(state: State, van: number): string {
  const turning = turningWords(state, van);
  return turning ? `At a light that is ${turning}` : STATUS_WORDS[reasonName(state, van)];
}

export function signalWords({ config, tick }: State, lane: number): string {
  const left = counted(ticksUntilChange(config, lane, tick[0]), "more tick");
  return `${isGreen(config, lane, tick[0]) ? "green" : "red"} for ${left}`;
}

/** One link of a chain, as a sentence about `van`. */
function step({ episode }: GridlockReplay, state: State, van: number, waitsOn: boolean): Prose {
  const [who, seat, lane] = [vanLink(van), state.seatOf[van], state.lane[van]];
  const plan = state.plans[seat];
  const fleet = seatLink(episode, seat);
  const refusal = () =>
    prose`${laneLink(state.wantedLane[van])}, but ${vanLink(blockerOf(state, van))} was in its first cell`;
  switch (reasonName(state, van)) {
    case "docking":
      return prose`${who} has just docked.`;
    case "no-orders":
      return prose`${who} is idle: ${fleet} has no order for it.`;
    case "loading":
      return prose`${who} is loading a parcel for ${nodeLink(state.destination[van])}.`;
    case "awaiting-release":
      return prose`${who} is loaded, and waits for the next release step.`;
    case "held-by-cap":
      return prose`${who} is loaded, but ${fleet} was at its road cap at the last release step. Dispatch ${plan.dispatch} now allows ${counted(roadCap(plan, state.config.fleetSize), "van")} on the road.`;
    case "held-by-spread":
      return prose`${who} is loaded, but other vans used up the last release step. Spread ${plan.spread} now allows ${counted(releaseAllowance(plan), "van")} a step.`;
    case "depot-exit-blocked":
      return prose`${who} tried to leave the depot by ${refusal()}.`;
    case "moving":
      return prose`${who} is moving along ${laneLink(lane)}, ${state.carrying[van] ? "with a parcel for" : "home to"} ${nodeLink(state.target[van])}.`;
    case "queueing":
      return queueStep(state, van);
    case "receiving-cell-taken":
      return prose`${who} had a green light and wanted ${refusal()}.`;
    case "delivery-bay-blocked":
      return prose`${who} cannot deliver at ${nodeLink(LANE_HEAD[lane])} until it can drive on. Its way home was ${refusal()}.`;
    case "red-light":
    case "awaiting-service":
      return stopLineStep(state, van, waitsOn);
  }
}

function queueStep(state: State, van: number): Prose {
  const lane = state.lane[van];
  const ahead = vansIn(state, lane).indexOf(van);
  return ahead === 0
    ? prose`${vanLink(van)} was queueing in ${laneLink(lane)} behind ${vanLink(state.blocker[van])}, which has just crossed.`
    : prose`${vanLink(van)} is queueing in ${laneLink(lane)}, behind ${counted(ahead, "van")}.`;
}

function stopLineStep(state: State, van: number, waitsOn: boolean): Prose {
  const lane = state.lane[van];
  const where = prose`${vanLink(van)} is at the stop line of ${laneLink(lane)}`;
  if (waitsOn)
    return prose`${where}. At its last attempt it was refused ${laneLink(state.wantedLane[van])}, which is full.`;
  const turning = turningWords(state, van);
  if (turning) return prose`${where}, whose light is ${turning}.`;
  const isRed = state.reason[van] === RED_LIGHT;
  return prose`${where}, ${isRed ? `which is ${signalWords(state, lane)}` : "waiting for the next service step"}.`;
}

function rootCause(replay: GridlockReplay, state: State, chain: Chain): Omit<Why, "steps"> {
  const tick = state.tick[0];
  const standing = chain.vans.filter((van) => isStanding(state.reason[van]));
  const head = chain.ring ? chain.root : standing.at(-1);
  if (head === undefined) return { conclusion: null, began: null };
  const lane = state.lane[head];
  const began = { tick: state.movedTick[head] + 1, ref: vanRef(head) };
  const current = replay.findings.incidents.filter((incident) => isLive(incident, tick));

  const ring = incidentsOf(current, "ring").find(({ lanes }) => lanes.includes(lane));
  if (ring) {
    const since = tickLink(ring.startTick, laneRef(lane));
    const conclusion = prose`${listOf(ring.lanes.map(laneLink))} have been a ring of full lanes since ${since}: each waits for the next, and only a new route can break it.`;
    return { conclusion, began: { tick: ring.startTick, ref: laneRef(lane) } };
  }
  const since = tickLink(began.tick, began.ref);
  if (chain.ring) {
    return {
      conclusion: prose`At their last attempts, these vans waited for each other. ${vanLink(head)} has stood longest, since ${since}.`,
      began,
    };
  }
  const wanted = state.wantedLane[head];
  const rivals =
    wanted === NONE
      ? []
      : vansIn(state, wanted).filter((van) => state.enteredTick[van] > state.movedTick[head]);
  // An incident is dated from when the van stopped, long before it could be called starved.
  const isStarved = incidentsOf(current, "starved").some((incident) => incident.lane === lane);
  if (isStarved && hasWaitedLong(state, head) && rivals.length > 0) {
    const conclusion = prose`${laneLink(lane)} is starved: ${vanLink(head)} has stood since ${since}, and meanwhile at least ${counted(rivals.length, "other van")} entered ${laneLink(wanted)}.`;
    return { conclusion, began };
  }
  const conclusion =
    standing.length > 1 ? prose`The chain ends at ${vanLink(head)}, which has stood since ${since}.` : null;
  return { conclusion, began };
}

export function whyOf(replay: GridlockReplay, state: State, van: number): Why {
  const chain = chainOf(state, van);
  const last = chain.vans.length - 1;
  const steps = chain.vans.map((member, index) => step(replay, state, member, chain.ring || index < last));
  return { steps, ...rootCause(replay, state, chain), ...queueWhy(replay, state, { kind: "van", id: van }) };
}
