import { emptyReview, type Miss, type Review, type ReviewOptions } from "../../../core/review.ts";
import { reporting } from "../../../core/work.ts";
import { agreeing, percent, sentences } from "../../../text/phrases.ts";
import { counted, moment, prose, type Prose } from "../../../text/prose.ts";
import { dispatcherLink, turnLink } from "../explain/words.ts";
import { has, sizeOf, trainId } from "../rules/trains.ts";
import type { FlatlandReplay } from "../types.ts";
import { Annealer } from "./annealing.ts";
import { FORESIGHT } from "./best-play.ts";
import { Causes } from "./causes.ts";
import { gainingOrders, lastChancesAmong } from "./last-chances.ts";
import { Lessons } from "./lessons.ts";
import { lossesOf, type Loss } from "./losses.ts";
import { missesOf } from "./misses.ts";
import { Outlook } from "./outlook.ts";
import { scriptOf } from "./scripts.ts";
import { Variations } from "./variations.ts";

/** Simulated ticks for the graph: a sketch to show at once, and then the passes that refine it. */
const SKETCH_TICKS = 150_000;
const PASS_TICKS = [600_000, 1_200_000];
/** Roughly the whole review's, for showing progress. */
const USUAL_TICKS = 2_600_000;

export function* review(
  replay: FlatlandReplay,
  { seat, quick, rough }: ReviewOptions,
): Generator<Review | null, Review> {
  if (replay.diverged)
    return {
      ...emptyReview(1),
      notes: [["This replay failed its check, so our simulation cannot review it."]],
    };
  const variations = new Variations(scriptOf(replay.episode));
  if (variations.turnCount === 0) return { ...emptyReview(1), notes: [["No turn was played."]] };

  const movable = variations.trainsOf(seat);
  const losses = lossesOf(variations);
  const annealer = new Annealer(variations);
  const outlook = new Outlook(variations);
  const causes = new Causes(replay, variations, losses);
  const lessons = new Lessons(replay, variations, causes);
  const found = emptyReview(0);
  const soFar = (done = Math.min(0.99, variations.ticksSpent / USUAL_TICKS)): Review => {
    const turns = outlook.turns(replay.episode);
    return {
      ...found,
      done,
      headline: sentences(resultWords(variations, turns[0], seat), parWords(variations, turns, losses)),
      turns: quick ? [] : turns,
      lessons: lessons.ranked(),
      notes: [FORESIGHT, ...found.notes],
    };
  };

  if (!quick) {
    yield* reporting(outlook.improve(annealer, movable, SKETCH_TICKS), () => null);
    yield soFar();
  }

  const gaining = yield* gainingOrders(variations, movable);
  for (const witness of gaining) outlook.offer(witness);
  found.lastChances = lastChancesAmong(replay.episode, variations, gaining);
  yield* lessons.learnFrom(gaining);
  if (quick) return soFar(1);
  yield soFar();

  for (const ticks of rough ? [] : PASS_TICKS) {
    for (const gained of outlook.improve(annealer, movable, ticks)) yield gained && soFar();
    yield soFar();
  }

  const inquiry = { replay, variations, annealer, movable, causes, lessons, known: outlook.witnesses };
  found.misses = yield* missesOf(
    inquiry,
    losses.filter(({ train }) => has(movable, train)),
  );
  for (const witness of lessons.witnesses) outlook.offer(witness);
  if (found.misses.length > 0) found.notes = [missWords(found.misses, seat)];
  return soFar(1);
}

function resultWords(
  { unchanged, simulation }: Variations,
  first: Review["turns"][number],
  seat: number | null,
): Prose {
  const onTime = sizeOf(unchanged.onTime);
  const { best, ceiling } = first;
  const result = `${onTime} of ${simulation.trains.length} trains ${agreeing(onTime, "was", "were")} on time`;
  const whose = seat === null ? "" : prose` by ${dispatcherLink(seat)}'s orders alone`;
  if (onTime === ceiling) return [`${result}, and no orders could have done better.`];
  if (best === onTime)
    return prose`${result}. No way to do better was found${whose}; the ceiling is ${ceiling}.`;
  const possible = prose`${best} ${agreeing(best, "was", "were")} possible${whose}`;
  return best === ceiling
    ? prose`${result}, and ${possible}.`
    : prose`${result}, and at least ${possible}; the ceiling is ${ceiling}.`;
}

/** Par is out of reach once the ceiling is below it, and within reach wherever a witness makes it. */
function parWords({ simulation }: Variations, turns: Review["turns"], losses: Loss[]): Prose | false {
  const { trains, config } = simulation;
  const par = config.parOnTime;
  if (trains.length - losses.length >= par) return false;
  if (turns[0].ceiling < par) return [`Par (${par}) was never within reach.`];
  const { tick, train } = losses[trains.length - par];
  const lastHope = turns.findLast(({ best }) => best >= par);
  const hope = lastHope
    ? prose`could still be made at ${turnLink(config.turnTicks, lastHope.turn)}, and `
    : "";
  return prose`Par (${par}) ${hope}was out of reach by ${moment(tick, trainId(train))}.`;
}

function missWords(misses: Miss[], seat: number | null): Prose {
  const count = (verdict: Miss["verdict"]) => misses.filter((miss) => miss.verdict === verdict).length;
  const whose = seat === null ? "" : prose`, by changing only ${dispatcherLink(seat)}'s orders`;
  const unexplained = count("unexplained");
  return prose`Of ${counted(misses.length, "train")} not on time, ${count("avoidable")} can be saved${whose}. Beyond saving: ${count("beyond saving")}. Unexplained: ${unexplained} (${percent(unexplained, misses.length)}).`;
}
