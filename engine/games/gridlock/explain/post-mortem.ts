import type { PostMortem } from "../../../core/explainer.ts";
import { SEATS } from "../../../core/episode.ts";
import { capitalised, seatLink } from "../../../text/phrases.ts";
import { counted, prose, tickLink, type Prose } from "../../../text/prose.ts";
import { incidentsOf, lastingRing } from "../analysis/incidents.ts";
import type { GridlockEpisode } from "../episode.ts";
import type { GridlockReplay } from "../types.ts";
import { delays, unavoidable } from "./delays.ts";
import { fatesOf, gapLines, keptUp, totalsLine } from "./parcels.ts";
import { failureLines } from "./failures.ts";
import { spanText } from "./incidents.ts";
import { districtLink, laneLink, seatList } from "../words.ts";

function standings(episode: GridlockEpisode, scores: number[]): Prose {
  const top = Math.max(...scores);
  const leaders = SEATS.filter((seat) => scores[seat] === top);
  if (top === 0) return prose`no seat scored`;
  if (leaders.length > 1) return prose`${seatList(episode, leaders)} tied on ${counted(top, "parcel")}`;
  const second = Math.max(...scores.filter((score) => score < top));
  const chasers = SEATS.filter((seat) => scores[seat] === second);
  return prose`${seatLink(episode, leaders[0])} won with ${counted(top, "parcel")}, ${top - second} ahead of ${seatList(episode, chasers)}`;
}

function headline(replay: GridlockReplay): Prose {
  const { episode, outcome, status } = replay;
  if (replay.stopsEarly) {
    const scores = episode.recordedOutcome?.scores;
    return scores
      ? prose`The file says that ${standings(episode, scores)}. We cannot confirm it.`
      : prose`The file records no result.`;
  }
  if (episode.tickCount === 0) return prose`The episode ended before its first tick.`;
  if (episode.ending.reason === "fault") return prose`A fault stopped the game, and every seat scored 0.`;
  const lead = [
    status !== "verified" ? "by our simulation, " : "",
    episode.whatIf ? "in this what-if, " : "",
    episode.ending.reason === "complete" ? "" : "with play cut short, ",
  ].join("");
  const [first, ...rest] = prose`${lead}${standings(episode, outcome.scores)}.`;
  return [typeof first === "string" ? capitalised(first) : first, ...rest];
}

function cityLine(replay: GridlockReplay): Prose {
  const { incidents } = replay.findings;
  const ring = lastingRing(incidents);
  if (ring) return prose`A ring of full lanes locked ${laneLink(ring.lanes[0])} ${spanText(replay, ring)}.`;
  const gridlocks = incidentsOf(incidents, "gridlock");
  if (gridlocks.length > 0) {
    const [{ district, startTick, focus }] = gridlocks;
    const districts = counted(new Set(gridlocks.map((gridlock) => gridlock.district)).size, "district");
    return prose`Gridlock reached ${districts}, first ${districtLink(district)} at ${tickLink(startTick, focus)}.`;
  }
  const [tree] = incidentsOf(incidents, "spillback");
  if (tree)
    return prose`No district gridlocked, but queues spilled back behind ${laneLink(tree.rootLane)} from ${tickLink(tree.startTick, tree.focus)}.`;
  const jammed = new Set(incidentsOf(incidents, "jam").map(({ lane }) => lane)).size;
  return jammed > 0
    ? prose`The game flagged a jam on ${counted(jammed, "lane")}, with no lasting spillback.`
    : ["No lane jammed."];
}

export function postMortem(replay: GridlockReplay): PostMortem {
  const { findings, episode } = replay;
  const { state } = replay.cursor().seek(findings.through);
  const isPartial = replay.stopsEarly;
  const city = cityLine(replay);
  const account = isPartial
    ? [totalsLine(state, prose`By ${tickLink(findings.through)} the fleets had delivered`), city]
    : [city, totalsLine(state), ...gapLines(replay, state)];
  const hasLocked = findings.incidents.some(({ kind }) => kind === "ring" || kind === "gridlock");
  const isBad = isPartial || episode.ending.reason === "fault" || hasLocked;
  const isGood = findings.through > 0 && SEATS.every((seat) => keptUp(state, seat));
  return {
    headline: headline(replay),
    verdict: isBad ? "bad" : isGood ? "good" : "neutral",
    outcome: findings.through > 0 ? account : [],
    causes: delays(replay),
    // Of an episode that is known only in part, neither is known.
    ...(isPartial || findings.through === 0
      ? {}
      : { fates: fatesOf(state), unavoidable: unavoidable(replay, state) }),
    failures: failureLines(replay),
  };
}
