import {
  dropsOf,
  dropWords,
  emptyTeamReview,
  GrowingReview,
  MISS_VERDICTS,
  steepestOf,
  type Miss,
  type ReviewOptions,
  type TeamReview,
  type TurnOutlook,
} from "../../../../core/review.ts";
import { reporting, type Work } from "../../../../core/work.ts";
import type { Whose } from "../../../../core/seats.ts";
import { agreeing, percent, sentences } from "../../../../text/phrases.ts";
import { counted, listOf, prose, tickLink, type Prose } from "../../../../text/prose.ts";
import { has, sizeOf, trainId, type TrainSet } from "../../rules/trains.ts";
import type { FlatlandReplay } from "../../types.ts";
import { dispatchersOwn, turnLink } from "../../words.ts";
import { beginAnnealing } from "../annealing/anneal.ts";
import { beginBestPlay, FORESIGHT } from "../best-play.ts";
import { Sandbox, type Witness } from "../sandbox.ts";
import { scriptOf, turnByTurn } from "../scripts.ts";
import { ordersReaching } from "../single-orders.ts";
import { lossesOf, type Loss } from "./causes.ts";
import { ReviewGraph } from "./graph.ts";
import { blundersAmong, lastChancesAmong } from "./last-chances.ts";
import { LessonSearch } from "./lessons.ts";
import { missesOf } from "./misses.ts";

/** Each longer search may leave another drop the steepest. One that has had none is not called so. */
const MOST_DROPS_PROBED = 3;

const REDRAWN: Prose = [
  "A lesson's average is over other breakdowns from its first turn on, where scripted seats react and the others keep their recorded orders. Its gain here keeps every other order as recorded.",
];

export function* review(
  replay: FlatlandReplay,
  options: ReviewOptions,
): Generator<TeamReview | null, TeamReview> {
  if (replay.diverged)
    return {
      ...emptyTeamReview(1),
      notes: [["This replay failed its check, so our simulation cannot review it."]],
    };
  const sandbox = new Sandbox(scriptOf(replay.episode));
  if (sandbox.turnCount === 0) return { ...emptyTeamReview(1), notes: [["No turn was played."]] };
  const reviewer = new Reviewer(replay, sandbox, options.seat);
  const work = options.forDiagnosis ? reviewer.teach() : options.quick ? reviewer.advise() : reviewer.run();
  yield* reporting<TeamReview | null, unknown>(work, () => reviewer.news());
  return { ...reviewer.review, done: 1 };
}

class Reviewer extends GrowingReview<TeamReview> {
  private readonly replay: FlatlandReplay;
  private readonly sandbox: Sandbox;
  private readonly seat: Whose;
  private readonly movable: TrainSet;
  private readonly graph: ReviewGraph;
  private readonly losses: Loss[];

  constructor(replay: FlatlandReplay, sandbox: Sandbox, seat: Whose) {
    super({ ...emptyTeamReview(0), possible: ["Looking for better play."] });
    this.replay = replay;
    this.sandbox = sandbox;
    this.seat = seat;
    this.movable = sandbox.trainsOf(seat);
    this.graph = new ReviewGraph(sandbox, this.movable);
    this.losses = lossesOf(sandbox);
  }

  /** Advice comes first, while any spare threads get ahead with hindsight. */
  *run(): Work<void> {
    const { replay, sandbox, movable, graph } = this;
    const bestPlay = beginBestPlay(replay, sandbox, movable);
    const backwards = beginAnnealing(replay, sandbox, [graph.backwards()]);
    const singles = yield* this.advise();
    this.plot(0.45, yield* backwards);

    const own = this.losses.filter(({ train }) => has(movable, train));
    const misses = yield* missesOf({ replay, sandbox, movable, singles, known: graph.witnesses }, own);
    const summary = misses.length > 0 ? [missWords(misses, this.seat)] : [];
    this.tell({ done: 0.5, misses, notes: [...this.review.notes, FORESIGHT, ...summary] });

    this.plot(0.75, yield* bestPlay);
    this.plot(0.85, yield* beginAnnealing(replay, sandbox, graph.forwards()));
    for (let probes = 0; ; probes++) {
      const specs = graph.atSteepest(replay.episode);
      if (specs.length === 0) break;
      if (probes === MOST_DROPS_PROBED) return;
      this.plot(0.9 + probes / 40, yield* beginAnnealing(replay, sandbox, specs));
    }
    this.tell({ headline: sentences(this.review.headline, steepestWords(sandbox, this.review.turns)) });
  }

  *teach(): Work<void> {
    const { replay, sandbox, movable, graph } = this;
    const search = new LessonSearch(replay, sandbox, movable, (lessons, witness) => {
      graph.offer([{ ...witness, changes: turnByTurn(sandbox.script, witness.changes) }]);
      this.tell({ done: 0.1 * lessons.length, lessons, notes: [REDRAWN] });
    });
    yield* search.run();
    if (this.review.lessons.length === 0)
      this.tell({
        notes: [["No lesson was found: no few orders gained both here and under other breakdowns."]],
      });
  }

  /** Gives the single orders that gain, the best first. */
  *advise(): Work<Witness[]> {
    const { sandbox, movable, graph } = this;
    const { episode } = this.replay;
    yield* this.teach();
    const singles = yield* ordersReaching(sandbox, movable, sizeOf(sandbox.unchanged.onTime) + 1);
    graph.offer(singles);
    this.tell({
      done: 0.35,
      headline: this.verdictOn(graph.turns(episode)).headline,
      lastChances: lastChancesAmong(episode, sandbox, singles),
      blunders: blundersAmong(episode, sandbox, singles),
    });
    return singles;
  }

  private plot(done: number, plays: Witness[]): void {
    this.graph.offer(plays);
    const turns = this.graph.turns(this.replay.episode);
    this.tell({ done, turns, ...this.verdictOn(turns) });
  }

  private verdictOn(turns: TurnOutlook[]): Pick<TeamReview, "headline" | "possible" | "limits"> {
    const { sandbox, seat } = this;
    const onTime = sizeOf(sandbox.unchanged.onTime);
    const [{ best, ceiling }] = turns;
    const whose = seat === null ? "" : prose` by ${dispatchersOwn(seat)} orders alone`;
    const hindsight =
      best === onTime
        ? prose`No better play was found${whose}.`
        : prose`In hindsight, ${best < ceiling ? "at least " : ""}${best} ${agreeing(best, "was", "were")} possible${whose}.`;
    const possible = onTime === ceiling ? ["No orders could have put more on time."] : hindsight;
    const result = `${onTime} of ${sandbox.simulation.trains.length} trains ${agreeing(onTime, "was", "were")} on time.`;
    const limits = sentences(
      best < ceiling && [`The ceiling is ${ceiling}.`],
      parWords(sandbox, turns, this.losses),
    );
    return { headline: sentences([result], possible, limits.length > 0 && limits), possible, limits };
  }
}

function steepestWords({ simulation }: Sandbox, turns: TurnOutlook[]): Prose | undefined {
  const drop = steepestOf(dropsOf(turns));
  return (
    drop &&
    prose`The steepest drop was at ${turnLink(simulation.config.turnTicks, drop.turn)}: ${dropWords(drop, "train")}.`
  );
}

/** Par is out of reach once the ceiling is below it, and within reach wherever a witness makes it. */
function parWords({ simulation }: Sandbox, turns: TurnOutlook[], losses: Loss[]): Prose | false {
  const { trains, config } = simulation;
  const par = config.parOnTime;
  if (trains.length - losses.length >= par) return false;
  if (turns[0].ceiling < par) return [`Par (${par}) was never within reach.`];
  const { tick, train } = losses[trains.length - par];
  const lastHope = turns.findLast(({ best }) => best >= par);
  const hope = lastHope
    ? prose`could still be made at ${turnLink(config.turnTicks, lastHope.turn)}, and `
    : "";
  return prose`Par (${par}) ${hope}was out of reach by ${tickLink(tick, trainId(train))}.`;
}

function missWords(misses: Miss[], seat: Whose): Prose {
  const count = (verdict: Miss["verdict"]) => misses.filter((miss) => miss.verdict === verdict).length;
  const [own, others, beyond, unexplained] = MISS_VERDICTS.map(count);
  const whose = seat === null ? "" : prose` by ${dispatchersOwn(seat)} orders`;
  const theirs = seat === null ? ["the"] : prose`${dispatchersOwn(seat)}`;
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
