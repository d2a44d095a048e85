import { sum } from "es-toolkit";
import { onlyAsFarAs, sourceNotes } from "../../../analysis/explaining.ts";
import type { SeatTurn } from "../../../core/explainer.ts";
import { SEATS } from "../../../core/episode.ts";
import { percent, sentences } from "../../../text/phrases.ts";
import { counted, listOf, prose, type Prose } from "../../../text/prose.ts";
import { earlierEdits, isInForce, WHAT_IF_MARK } from "../../../core/edit.ts";
import type { GridlockEpisode } from "../episode.ts";
import { congestionCost } from "../rules/costs.ts";
import { ticksByReason } from "../rules/notes.ts";
import { LEVERS, releaseAllowance, replanThreshold, roadCap, type Lever, type Plan } from "../rules/plan.ts";
import { HELD_BY_CAP, HELD_BY_SPREAD, isObstructed, MOVING, NO_ORDERS } from "../rules/reasons.ts";
import { GridlockSimulation } from "../rules/simulation.ts";
import { followHeadlines, seatView } from "../seat-view.ts";
import type { GridlockReplay } from "../types.ts";
import { changeOf } from "../experiments/changes.ts";
import { failuresOf, failureWords } from "./failures.ts";
import { LEVER_LABELS, leverText, leverValue, vanTicks } from "../words.ts";
import { shownSections } from "./shown.ts";

const PRIORITY_WORDS = {
  fifo: "Oldest order first.",
  near: "Nearest order first.",
  far: "Farthest order first.",
};

/** `spent` is the seat's van-ticks in the turn, by reason. */
function leverResult(plan: Plan, lever: Lever, fleetSize: number, spent: number[]): Prose | null {
  const held = (reason: number) =>
    spent[reason] > 0 ? `which held vans for ${vanTicks(spent[reason])}` : "which held none back";
  switch (lever) {
    case "congestion_weight":
      return prose`Ten vans in a lane add ${congestionCost(plan, 10)} to its cost.`;
    case "patience":
      return prose`Replans at ${replanThreshold(plan)} vans in the lane after next.`;
    case "dispatch":
      return prose`A cap of ${counted(Math.min(roadCap(plan, fleetSize), fleetSize), "van")}, ${held(HELD_BY_CAP)}.`;
    case "spread":
      return prose`Up to ${counted(releaseAllowance(plan), "van")} a step, ${held(HELD_BY_SPREAD)}.`;
    case "priority":
      return [PRIORITY_WORDS[plan.priority]];
    default:
      return null;
  }
}

/** Plays the turn before, since a view is taken ahead of the turn's start and lists that turn's events. */
function playUpTo(
  replay: GridlockReplay,
  turn: number,
): { simulation: GridlockSimulation; lastTurn: string[] } {
  const { episode } = replay;
  const lastTurn: string[] = [];
  if (turn === 0) return { simulation: new GridlockSimulation(episode), lastTurn };
  const simulation = replay.cursor().seek((turn - 1) * episode.turnTicks);
  followHeadlines(simulation.state, lastTurn);
  simulation.playUntil(turn * episode.turnTicks);
  simulation.state.reporter = null;
  return { simulation, lastTurn };
}

/** What a what-if decided for a seat at a turn, in place of the recording. */
function whatIfPart(episode: GridlockEpisode, turn: number, seat: number) {
  const plan = episode.plans[turn][seat];
  const changes = earlierEdits(episode, changeOf)
    .filter((change) => change.seat === seat && isInForce(change.edit, turn))
    .sort((a, b) => a.edit.turn - b.edit.turn);
  const handover = changes.filter((change) => change.lever === null).at(-1);
  const edited = LEVERS.filter((lever) =>
    changes.some((change) => change.lever === lever && change.edit.value === leverText(plan, lever)),
  );
  return { edited, baseline: handover?.baseline ? handover.edit.value : null };
}

/** All that the file itself says of a seat's turn. */
function recordedTurn(episode: GridlockEpisode, turn: number, seat: number): SeatTurn {
  const plan = episode.plans[turn][seat];
  const previous = episode.plans[turn - 1]?.[seat] ?? plan;
  const { edited, baseline } = whatIfPart(episode, turn, seat);
  const names = listOf(edited.map((lever) => LEVER_LABELS[lever].toLowerCase()));
  const failures = failuresOf(episode, seat).filter((failure) => failure.turn === turn);
  return {
    seat,
    source: plan.source,
    latencyMs: plan.latency_ms,
    failures: [
      ...failures.map((failure) => failureWords(episode, failure)),
      ...sourceNotes(episode, seat, turn, plan.source, baseline),
      ...(edited.length > 0 ? [prose`Its ${names} came from this what-if, not from the seat.`] : []),
    ],
    decisions: LEVERS.map((lever) => ({
      subject: [LEVER_LABELS[lever]],
      value: prose`${leverValue(plan, lever)}${edited.includes(lever) ? WHAT_IF_MARK : ""}`,
      was: previous[lever] === plan[lever] ? null : leverText(previous, lever),
      result: null,
    })),
    radio: plan.say,
    notes: plan.note,
    shown: [],
    view: null,
    result: [],
  };
}

export function describeTurn(replay: GridlockReplay, turn: number): SeatTurn[] {
  const { episode, findings } = replay;
  if (!episode.plans[turn]) return [];
  const recorded = SEATS.map((seat) => recordedTurn(episode, turn, seat));
  const start = turn * episode.turnTicks;
  const cutShort = findings.through < start + episode.turnTicks && replay.stopsEarly;
  if (cutShort && start >= findings.through) return recorded;

  const { simulation, lastTurn } = playUpTo(replay, turn);
  const { state } = simulation;
  const before = SEATS.map((seat) => {
    const view = seatView(simulation, seat, lastTurn);
    return { view, shown: shownSections(episode, state, seat, view), ticks: ticksByReason(state, seat) };
  });
  simulation.playUntil(Math.min(findings.through, start + episode.turnTicks));

  return before.map(({ view, shown, ticks }, seat) => {
    const plan = episode.plans[turn][seat];
    const spent = ticksByReason(state, seat).map((total, reason) => total - ticks[reason]);
    const share = (part: number) => percent(part, sum(spent));
    const obstructed = sum(spent.filter((_, reason) => isObstructed(reason)));
    return {
      ...recorded[seat],
      decisions: recorded[seat].decisions.map((decision, index) => ({
        ...decision,
        result: leverResult(plan, LEVERS[index], episode.config.fleetSize, spent),
      })),
      shown,
      view,
      result: sentences(
        prose`Delivered ${state.delivered[seat] - view.you.delivered}; backlog ${view.you.backlog} → ${state.backlog[seat]}. Van time: ${share(spent[MOVING])} moving, ${share(obstructed)} behind other vans, ${share(spent[HELD_BY_CAP] + spent[HELD_BY_SPREAD])} held by the plan, ${share(spent[NO_ORDERS])} without orders.`,
        cutShort && onlyAsFarAs(findings.through),
      ),
    };
  });
}
