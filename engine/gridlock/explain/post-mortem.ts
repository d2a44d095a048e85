import type { Brief, PostMortem } from "../../analysis/explainer.ts";
import { SEATS } from "../../replay/episode.ts";
import { counted, moment, prose, seatRef, type Prose } from "../../text/prose.ts";
import { incidentsOf } from "../analysis/incidents.ts";
import type { GridlockEpisode } from "../episode.ts";
import { laneName, laneRef } from "../refs.ts";
import { turnsFrom } from "../results.ts";
import type { State } from "../rules/state.ts";
import { causesOf, lanesByLoss } from "./causes.ts";
import { failureCounts } from "./incidents.ts";
import { gapLines, limitLines, limitOf, totalsLine } from "./parcels.ts";
import { districtLink, laneLink, seatLink, seatList, type GridlockHistory } from "./words.ts";

const MOST_HOT_SPOTS = 12;

function standings(episode: GridlockEpisode, scores: number[]): Prose {
  const top = Math.max(...scores);
  const leaders = SEATS.filter((seat) => scores[seat] === top);
  if (top === 0) return prose`no seat scored`;
  if (leaders.length > 1) return prose`${seatList(episode, leaders)} tied on ${counted(top, "parcel")}`;
  const second = Math.max(...scores.filter((score) => score < top));
  const chasers = SEATS.filter((seat) => scores[seat] === second);
  return prose`${seatLink(episode, leaders[0])} won with ${counted(top, "parcel")}, ${top - second} ahead of ${seatList(episode, chasers)}`;
}

function capitalised([first, ...rest]: Prose): Prose {
  return [typeof first === "string" ? first[0].toUpperCase() + first.slice(1) : first, ...rest];
}

function headline({ episode, outcome, status }: GridlockHistory): Prose {
  if (status === "diverged") {
    const scores = episode.recordedOutcome?.scores;
    return scores
      ? prose`The file says that ${standings(episode, scores)}, but it failed its check.`
      : prose`This replay failed its check.`;
  }
  if (episode.tickCount === 0) return prose`The episode ended before its first tick.`;
  if (episode.ending.reason === "fault") return prose`A fault stopped the game, and every seat scored 0.`;
  const result = prose`${standings(episode, outcome.scores)}.`;
  return episode.whatIf ? prose`In this what-if, ${result}` : capitalised(result);
}

function cityLine({ findings: { incidents } }: GridlockHistory): Prose {
  const ring = incidentsOf(incidents, "ring").find(({ endTick }) => endTick === null);
  if (ring)
    return prose`The city locked at ${moment(ring.startTick, ring.focus)}, when a ring of full lanes closed at ${laneLink(ring.lanes[0])}.`;
  const gridlocks = incidentsOf(incidents, "gridlock");
  if (gridlocks.length > 0) {
    const [{ district, startTick, focus }] = gridlocks;
    const districts = counted(new Set(gridlocks.map((gridlock) => gridlock.district)).size, "district");
    return prose`Gridlock reached ${districts}, first ${districtLink(district)} at ${moment(startTick, focus)}.`;
  }
  const [tree] = incidentsOf(incidents, "spillback");
  if (tree)
    return prose`No district gridlocked, but queues spilled back behind ${laneLink(tree.rootLane)} from ${moment(tree.startTick, tree.focus)}.`;
  const jammed = new Set(incidentsOf(incidents, "jam").map(({ lane }) => lane)).size;
  return jammed > 0
    ? prose`The game flagged a jam on ${counted(jammed, "lane")}, with no lasting spillback.`
    : prose`The city was calm: no lane jammed.`;
}

function plumbingOf({ episode, findings, outcome, status }: GridlockHistory, state: State): Prose[] {
  const played = episode.plans.slice(0, state.turn[0] + 1);
  const lines = SEATS.flatMap((seat) => {
    const who = seatLink(episode, seat);
    const turnsOf = (source: string) =>
      [...played.keys()].filter((turn) => played[turn][seat].source === source);
    const first = ([turn]: number[]) => moment(turn * episode.turnTicks, seatRef(seat), `turn ${turn}`);
    const fallbacks = turnsOf("fallback");
    const absences = episode.seats[seat].kind === "llm" && !episode.whatIf ? turnsOf("scripted") : [];
    const causes = failureCounts(episode, seat, (turn) => played[turn]?.[seat].source === "fallback");
    const retried = episode.clockEvents.filter(
      (event) =>
        event.type === "fallback" && event.seat === seat && played[event.turn]?.[seat].source === "llm",
    );
    return [
      fallbacks.length > 0 &&
        prose`The fallback played ${fallbacks.length} of ${counted(played.length, "turn")} for ${who}, starting with ${first(fallbacks)}${causes ? prose`, because of ${causes}` : ""}.`,
      absences.length > 0 &&
        prose`${who} was not connected for ${counted(absences.length, "turn")}, starting with ${first(absences)}, so the dispatcher baseline played.`,
      retried.length > 0 && prose`${who} needed a second attempt in ${counted(retried.length, "turn")}.`,
    ].filter((line) => line !== false);
  });
  const guard = episode.clockEvents.find(({ type, t }) => type === "budget_guard" && t <= findings.through);
  if (guard)
    lines.push(
      prose`The budget guard came on at ${moment(guard.t, undefined, `turn ${guard.turn}`)}: no model was asked from then on.`,
    );
  if (status !== "diverged" && episode.ending.reason !== "complete") {
    lines.push(
      prose`${outcome.ending} It ended at ${moment(findings.through)} of ${episode.config.episodeTicks}.`,
    );
  }
  return lines;
}

const lockups = ({ findings: { incidents } }: GridlockHistory) => [
  ...incidentsOf(incidents, "ring"),
  ...incidentsOf(incidents, "gridlock"),
];

export function postMortem(history: GridlockHistory): PostMortem {
  const { findings, status, episode } = history;
  const { state } = history.cursor().seek(findings.through);
  const reach =
    findings.through === 0
      ? prose`No tick of its play could be verified, so there is nothing to analyse.`
      : prose`What follows goes only as far as ${moment(findings.through)}, the last that passed its check.`;
  const caveat = status === "diverged" ? [reach] : [];
  const account =
    findings.through === 0
      ? []
      : [cityLine(history), totalsLine(state), ...limitLines(history, state), ...gapLines(history, state)];
  const isBad = status === "diverged" || episode.ending.reason === "fault" || lockups(history).length > 0;
  const keptUp = findings.through > 0 && findings.ledger.every((row) => limitOf(state, row) === "demand");
  return {
    headline: headline(history),
    verdict: isBad ? "bad" : keptUp ? "good" : "neutral",
    outcome: [...caveat, ...account],
    causes: causesOf(history),
    plumbing: plumbingOf(history, state),
  };
}

export function briefOf(history: GridlockHistory): Brief {
  const { episode, findings } = history;
  const { lossByLane, worstTickByLane } = findings.details;
  const rings = incidentsOf(findings.incidents, "ring");
  const worst = causesOf(history).find(({ ref }) => ref !== null);
  return {
    lockups: incidentsOf(findings.incidents, "gridlock").length || rings.length,
    fallbackTurns: turnsFrom(episode, "fallback"),
    turns: episode.plans.length,
    worstMoment: { tick: worst?.tick ?? 0, ref: worst?.ref ?? null },
    hotSpots: lanesByLoss(history)
      .slice(0, MOST_HOT_SPOTS)
      .map((lane) => {
        const here = rings.filter(({ focus }) => focus === laneRef(lane));
        const tick = here.at(0)?.startTick ?? worstTickByLane[lane];
        return {
          ref: laneRef(lane),
          label: laneName(lane),
          weight: lossByLane[lane],
          lockups: here.length,
          tick,
        };
      }),
  };
}
