import { groupBy, minBy, sumBy } from "es-toolkit";
import type { PostMortem } from "../../../core/explainer.ts";
import { agreeing, joined, sentences } from "../../../text/phrases.ts";
import { counted, listOf, numeral, prose, tickLink, type Prose } from "../../../text/prose.ts";
import { chainFrom, Knot } from "../analysis/knots.ts";
import { Count, isStoppedByOrder, Trains } from "../rules/state.ts";
import { has, membersOf, trainId } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import type { ExplainerContext } from "./context.ts";
import { delays } from "./delays.ts";
import { failureLines } from "./failures.ts";
import { dispatcherLink, ticksText, trainLink, trainList } from "../words.ts";

export function postMortem(context: ExplainerContext): PostMortem {
  return { ...verdictOn(context), causes: delays(context), failures: failureLines(context) };
}

function verdictOn(context: ExplainerContext): Pick<PostMortem, "headline" | "verdict" | "outcome"> {
  const { end, episode, replay } = context;
  const par = end.config.parOnTime;
  const onTime = end.state.counts[Count.fleetOnTime];
  const tally = `${onTime} of ${end.trains.length} trains on time`;
  if (context.partial) {
    const { recordedOutcome } = episode;
    const arrived = end.state.counts[Count.arrivedTotal];
    return {
      headline: replay.cursor().trusted
        ? prose`By ${tickLink(end.tick)}, ${arrived} of ${end.trains.length} trains had arrived${arrived > 0 ? `, ${onTime} on time` : ""}. Par is ${par} on time.`
        : ["No tick of this replay could be verified."],
      verdict: "neutral",
      outcome: [
        recordedOutcome
          ? prose`The file gives the scores as ${scoreList(recordedOutcome.scores)}. We cannot confirm them.`
          : ["The file records no result."],
      ],
    };
  }
  if (end.tick === 0) {
    return {
      headline: ["The episode ended before its first tick."],
      verdict: "neutral",
      outcome: [[replay.outcome.ending]],
    };
  }
  const margin = onTime - par;
  const standing = margin < 0 ? `${-margin} short of par` : margin > 0 ? `${margin} over par` : "exactly par";
  return {
    headline: prose`${replay.diverged ? "By our simulation, " : ""}${tally}${replay.resultFacts.complete ? "" : " when play was cut short"}, ${standing}.`,
    verdict: margin < 0 ? "bad" : "good",
    outcome: [
      ...arrivalLines(context),
      sentences(
        [replay.outcome.ending],
        end.tick < episode.plannedTicks && prose`That was at ${tickLink(end.tick)}.`,
      ),
      prose`Scores${replay.diverged ? ", by our simulation" : ""}: ${scoreList(replay.outcome.scores)}. Any seat's train on time is worth 1000 to all.`,
    ],
  };
}

const scoreList = (scores: number[]): Prose =>
  listOf(scores.map((score, seat) => prose`${dispatcherLink(seat)} ${numeral(score)}`));

function arrivalLines({ end, arrivals, parMaker }: ExplainerContext): Prose[] {
  const lines: Prose[] = [];
  if (parMaker !== undefined) {
    const when = tickLink(end.state.movedAt[parMaker], trainId(parMaker));
    lines.push(
      prose`Par (${end.config.parOnTime}) was reached at ${when}, when ${trainLink(parMaker)} arrived.`,
    );
  }
  const late = arrivals.filter((train) => end.ticksLate(train) > 0).sort((a, b) => a - b);
  if (late.length > 0) {
    const nearest = minBy(late, (train) => end.ticksLate(train))!;
    const margin = ticksText(end.ticksLate(nearest));
    lines.push(
      late.length === 1
        ? prose`${trainLink(nearest)} arrived ${margin} late.`
        : prose`${trainList(late.map(trainId))} arrived late. The nearest miss was ${trainLink(nearest)}, by ${margin}.`,
    );
  }
  const fates = fatesOfTheRest(end);
  const missing = sumBy(fates, ([, trains]) => trains.length);
  if (missing > 0) {
    const groups = fates.map(
      ([fate, trains]) =>
        prose`${trainList(trains.map(trainId))} ${agreeing(trains.length, "was", "were")} ${fate}`,
    );
    lines.push(prose`${counted(missing, "train")} never arrived: ${joined("; ", groups)}.`);
  }
  return lines;
}

/** The trains that never arrived, by how they ended up, and those in a deadlock first. */
function fatesOfTheRest(end: World): [fate: string, trains: number[]][] {
  const knot = new Knot(end).update();
  const { sets, reason } = end.state;
  const fateOf = (train: number): string => {
    const { trains, loopsTo } = chainFrom(end, knot, train);
    if (loopsTo >= 0) return loopsTo === 0 ? "in a deadlock" : "stuck behind a deadlock";
    const root = reason[trains[trains.length - 1]];
    if (isStoppedByOrder(root)) return trains.length === 1 ? "held or parked" : "behind a held train";
    return has(sets[Trains.waiting], train) ? "yet to depart" : "still on the way";
  };
  const rest = membersOf(sets[Trains.onGrid] | sets[Trains.waiting]);
  const groups = Object.entries({ "in a deadlock": [], ...groupBy(rest, fateOf) });
  return groups.filter(([, trains]) => trains.length > 0);
}
