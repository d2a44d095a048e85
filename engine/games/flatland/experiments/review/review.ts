import { SEATS } from "../../../../core/episode.ts";
import {
  emptyReview,
  MISS_VERDICTS,
  type Miss,
  type Review,
  type ReviewOptions,
} from "../../../../core/review.ts";
import { reporting } from "../../../../core/work.ts";
import { agreeing, percent, sentences } from "../../../../text/phrases.ts";
import { counted, listOf, moment, prose, type Prose } from "../../../../text/prose.ts";
import { dispatcherLink, turnLink } from "../../words.ts";
import { has, sizeOf, trainId } from "../../rules/trains.ts";
import type { FlatlandReplay } from "../../types.ts";
import { Annealer } from "../annealing/annealer.ts";
import { annealedPlay, FORESIGHT } from "../best-play.ts";
import { Causes } from "./causes.ts";
import { blundersAmong, gainingOrders, lastChancesAmong } from "./last-chances.ts";
import { Lessons } from "./lessons.ts";
import { lossesOf, type Loss } from "./losses.ts";
import { missesOf } from "./misses.ts";
import { ReviewGraph } from "./graph.ts";
import { plainRunning } from "./plain-running.ts";
import { preventions } from "./prevention.ts";
import { scriptOf } from "../scripts.ts";
import { Sandbox } from "../sandbox.ts";

/** Simulated ticks for the graph: a sketch to show at once, and each of the passes that follow best play. */
const [SKETCH_TICKS, PASS_TICKS] = [150_000, 300_000];
/** Roughly the whole review's, for showing progress. */
const USUAL_TICKS = 2_800_000;

export function* review(
  replay: FlatlandReplay,
  { seat, quick, rough }: ReviewOptions,
): Generator<Review | null, Review> {
  if (replay.diverged)
    return {
      ...emptyReview(1),
      notes: [["This replay failed its check, so our simulation cannot review it."]],
    };
  const sandbox = new Sandbox(scriptOf(replay.episode));
  if (sandbox.turnCount === 0) return { ...emptyReview(1), notes: [["No turn was played."]] };

  const movable = sandbox.trainsOf(seat);
  const losses = lossesOf(sandbox);
  const annealer = new Annealer(sandbox);
  const graph = new ReviewGraph(sandbox);
  const causes = new Causes(replay, sandbox, losses);
  const lessons = new Lessons(replay, sandbox, causes);
  const found = emptyReview(0);
  const soFar = (done = Math.min(0.99, sandbox.ticksSpent / USUAL_TICKS)): Review => {
    const turns = graph.turns(replay.episode);
    return {
      ...found,
      done,
      headline: sentences(resultWords(sandbox, turns[0], seat), parWords(sandbox, turns, losses)),
      turns: quick ? [] : turns,
      lessons: lessons.ranked(),
      notes: [FORESIGHT, ...found.notes],
    };
  };

  if (!quick) {
    yield* reporting(graph.improveBackwards(annealer, movable, SKETCH_TICKS, 1), () => null);
    yield soFar();
  }

  const gaining = yield* gainingOrders(sandbox, movable);
  for (const witness of gaining) graph.offer(witness);
  found.lastChances = lastChancesAmong(replay.episode, sandbox, gaining);
  found.blunders = blundersAmong(replay.episode, sandbox, gaining);
  yield* lessons.learnFrom(gaining);
  for (const whose of seat === null ? [...SEATS, null] : [seat]) {
    const witness = yield* plainRunning(sandbox, sandbox.trainsOf(whose));
    if (!witness) continue;
    lessons.addPlainRunning(witness);
    graph.offer(witness);
  }
  if (quick) return soFar(1);
  yield soFar();

  const context = { replay, sandbox, annealer, movable, causes, lessons, known: graph.witnesses };
  const prevented = yield* preventions(context);
  for (const witness of prevented) graph.offer(witness);
  context.known.unshift(...prevented);
  found.misses = yield* missesOf(
    context,
    losses.filter(({ train }) => has(movable, train)),
  );
  for (const witness of lessons.witnesses) graph.offer(witness);
  if (found.misses.length > 0) found.notes = [missWords(found.misses, seat)];
  // The lessons are now final, so a rough review and a full one lead with the same.
  if (rough) return soFar(1);
  yield soFar();

  graph.offer(yield* annealedPlay(sandbox, movable));
  yield soFar();
  for (const gained of graph.improveForwards(annealer, movable, PASS_TICKS)) yield gained && soFar();
  for (const gained of graph.improveBackwards(annealer, movable, PASS_TICKS, 2)) yield gained && soFar();
  return soFar(1);
}

function resultWords(
  { unchanged, simulation }: Sandbox,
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
function parWords({ simulation }: Sandbox, turns: Review["turns"], losses: Loss[]): Prose | false {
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
  const [own, others, beyond, unexplained] = MISS_VERDICTS.map(count);
  const whose = seat === null ? "" : prose` by ${dispatcherLink(seat)}'s orders`;
  const theirs = seat === null ? ["the"] : prose`${dispatcherLink(seat)}'s`;
  const trains = prose`${theirs} ${counted(misses.length, "train")} not on time`;
  if (own === misses.length && own > 1)
    return prose`Taken one by one, all of ${trains} could have been saved${whose}. None is unexplained.`;
  const parts = [
    own > 0 && prose`${own} could ${own > 1 ? "each " : ""}have been saved${whose}`,
    others > 0 && prose`${others} ${own > 0 ? "" : "could have been saved "}with other seats' help`,
    beyond > 0 && prose`${beyond} ${agreeing(beyond, "was", "were")} beyond saving`,
    unexplained > 0
      ? prose`${unexplained} ${agreeing(unexplained, "is", "are")} unexplained (${percent(unexplained, misses.length)})`
      : ["none is unexplained"],
  ].filter((part) => part !== false);
  return prose`Of ${trains}, ${listOf(parts)}.`;
}
