import { chunk } from "es-toolkit";
import { SEATS } from "../../core/episode.ts";
import { checkWrittenSize } from "../../core/limits.ts";
import { notePolicy } from "../../core/provenance.ts";
import { inOriginalOrder, type Recorder } from "../../core/turn-loop.ts";
import { HASH_NOUN, lastHashDue } from "./checker.ts";
import { excuseHandedOverSeats, type FlatlandEpisode } from "./episode.ts";
import { FELL_BACK, knownResults } from "./format/chats.ts";
import { makeDirective } from "./format/directive.ts";
import { outcomeOf, playerResults, worldResults } from "./results.ts";
import { VERB_NAMES } from "./rules/orders.ts";
import { FlatlandSimulation } from "./rules/simulation.ts";
import { membersOf, trainId } from "./rules/trains.ts";
import { seatView } from "./seat-view.ts";
import type { FlatlandDecision, FlatlandTypes } from "./types.ts";

/** A record counts its orders in one byte. */
const MOST_ORDERS_IN_RECORD = 255;

export class FlatlandRecorder implements Recorder<FlatlandTypes> {
  readonly noun = HASH_NOUN;
  readonly episode: FlatlandEpisode;
  readonly simulation: FlatlandSimulation;
  private readonly original: FlatlandEpisode;
  /** Each seat's radio call of the turn before. */
  says: string[] = [];
  private directiveBytes = 0;

  constructor(original: FlatlandEpisode) {
    this.original = original;
    this.episode = {
      ...original,
      seal: undefined,
      policies: SEATS.map(() => []),
      orders: [],
      directives: [],
      failures: [],
      ordersRejected: [...original.ordersRejected],
      hashes: new Int32Array(2 * (original.plannedTicks + 1)),
    };
    this.simulation = new FlatlandSimulation(this.episode);
  }

  decide(turn: number, decisions: FlatlandDecision[]): void {
    const { episode, simulation } = this;
    decisions.forEach((decision, seat) => {
      for (const orders of chunk(decision.orders, MOST_ORDERS_IN_RECORD)) {
        simulation.schedule({ turn, seat, orders });
        episode.orders.push({ turn, seat, orders });
      }
      episode.ordersRejected[seat] += decision.rejected ?? 0;
      notePolicy(episode.policies[seat], turn, decision.policy);
      this.addDirective(turn, seat, decision);
    });
    episode.failures.push(...decisions.flatMap(({ failures }) => failures));
    this.says = decisions.map(({ say }) => say);
  }

  private addDirective(
    turn: number,
    seat: number,
    { source, orders, say, latencyMs }: FlatlandDecision,
  ): void {
    if (!source) return;
    const { simulation } = this;
    const inForce = membersOf(simulation.trainsOf(seat)).map((train) => {
      const { verb, arg } = orders.findLast((order) => order.train === train) ?? simulation.orderOf(train);
      return { train: trainId(train), verb: VERB_NAMES[verb], arg };
    });
    const view = seatView(simulation, seat, this.says);
    const directive = makeDirective(
      { turn, seat, source },
      { latency_ms: latencyMs, orders: inForce, say, view },
    );
    this.episode.directives.push(directive);
    checkWrittenSize((this.directiveBytes += directive.json.length));
  }

  get lastCheckDue(): number {
    return lastHashDue(this.episode, this.simulation);
  }

  check(): "none" | "match" {
    const { tick, state } = this.simulation;
    if (tick === 0 || tick > this.lastCheckDue) return "none";
    this.episode.hashes.set(state.hash, 2 * tick);
    return "match";
  }

  finish(): string {
    const { episode, simulation, lastCheckDue } = this;
    const world = worldResults(simulation);
    const isPlayed = ({ turn }: { turn: number }) => turn <= world.turnsPlayed;
    if (episode.stop?.rule !== world.endRule) {
      episode.stop = null;
      episode.stopDetail = "";
    }
    if (episode.budgetGuard && !isPlayed(episode.budgetGuard)) episode.budgetGuard = null;
    episode.registrations = episode.registrations.filter(({ tick }) => tick <= world.finalTick);
    // A further edit may make the episode last again, and the seats then go on as they were recorded.
    episode.orders = episode.orders.concat(this.original.orders.filter((record) => !isPlayed(record)));
    episode.failures = inOriginalOrder(
      episode.failures,
      this.original.failures,
      ({ attempt, detail }) => attempt + Number(detail === FELL_BACK),
    );
    episode.hashes = episode.hashes.slice(0, lastCheckDue > 0 ? 2 * (lastCheckDue + 1) : 0);
    excuseHandedOverSeats(episode);

    const { ordersRejected, deadSeats, stopDetail } = episode;
    episode.results = knownResults({
      ...world,
      ...playerResults(episode),
      ordersRejected,
      deadSeats,
      stopDetail,
    });
    episode.recordedTicks = world.finalTick;
    episode.recordedOutcome = outcomeOf(world);
    return "the results";
  }
}
