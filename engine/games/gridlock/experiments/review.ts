/** What redrawing the tie noise of the whole episode, with the same plans, says about its result. */
import { sum } from "es-toolkit";
import { meanInterval } from "../../../analysis/interval.ts";
import { SEATS } from "../../../core/episode.ts";
import { reporting } from "../../../core/work.ts";
import { seatLink } from "../../../text/phrases.ts";
import { listOf, prose, signed, type Prose } from "../../../text/prose.ts";
import { emptyReview, type Review } from "../../../core/review.ts";
import type { GridlockEpisode } from "../episode.ts";
import { bestAndWorst } from "../explain/parcels.ts";
import type { GridlockReplay } from "../types.ts";
import { intervalText, lockedRuns, rangeText, REDRAWS } from "./effects.ts";
import { scenarioOf, type Trials, type Trial } from "./trials.ts";

/** A lead that holds in this share of redraws did not come from the noise. */
const DECISIVE_SHARE = 0.9;

function marginText(
  episode: GridlockEpisode,
  scores: number[],
  runs: Trial[],
  leader: number,
  rival: number,
): Prose {
  const lead = scores[leader] - scores[rival];
  const marginsOf = (ahead: number, behind: number) =>
    runs.map(({ delivered }) => delivered[ahead] - delivered[behind]);
  // The evidence is told for whichever seat the redraws favour.
  const [usual, other] = sum(marginsOf(leader, rival)) < 0 ? [rival, leader] : [leader, rival];
  const margins = marginsOf(usual, other);
  const margin = meanInterval(margins);
  const [leads, trails] = [1, -1].map((sign) => margins.filter((gap) => Math.sign(gap) === sign).length);
  const [first, second, favoured] = [leader, rival, usual].map((seat) => seatLink(episode, seat));
  const evidence = prose`Over ${runs.length} redraws of the tie noise, with the same plans, ${favoured} is ahead in ${leads || "none"} and behind in ${trails || "none"}, and its margin averages ${signed(margin.mean, 1)} (${intervalText(margin)}).`;

  const isReal = margin.low > 0;
  const luck = prose`was luck: ${favoured} usually does better`;
  if (lead === 0)
    return prose`The tie between ${first} and ${second} ${isReal ? luck : "is a fair result"}. ${evidence}`;
  const edge =
    leads >= DECISIVE_SHARE * runs.length
      ? "is more than noise"
      : "is a real edge, but one that noise can overturn";
  const verdict = !isReal ? "is within noise" : usual === leader ? edge : luck;
  return prose`${first}'s lead of ${lead} over ${second} ${verdict}. ${evidence}`;
}

function lockingText(episode: GridlockEpisode, runs: Trial[]): Prose {
  const ranges = SEATS.map((seat) => prose`${seatLink(episode, seat)} ${rangeText(runs, seat)}`);
  return prose`With the same plans and redrawn tie noise, the city ends locked in ${lockedRuns(runs)} of ${runs.length} runs. Scores range: ${listOf(ranges)}.`;
}

export function* reviewOf(replay: GridlockReplay, trials: Trials): Generator<null, Review> {
  const { episode, findings } = replay;
  const { scores } = replay.outcome;
  // There is no margin to judge in a result that is in doubt, or in one where nobody scored.
  if (replay.diverged || episode.plans.length === 0 || Math.max(...scores) === 0) return emptyReview(1);
  const runs: Trial[] = [];
  for (let redraw = 0; redraw < REDRAWS; redraw++) {
    runs.push(yield* reporting(trials.playUnchanged(scenarioOf([]), redraw), () => null));
  }

  const [leader, last] = bestAndWorst(scores);
  const [, second] = SEATS.toSorted((a, b) => scores[b] - scores[a]);
  const texts = (scores[last] < scores[second] ? [second, last] : [second]).map((rival) =>
    marginText(episode, scores, runs, leader, rival),
  );
  const cameClose = findings.incidents.some(({ kind }) => kind === "ring" || kind === "gridlock");
  if (cameClose || lockedRuns(runs) > 0) texts.push(lockingText(episode, runs));
  return { ...emptyReview(1), notes: texts };
}
