import * as v from "valibot";
import { SEATS } from "../../core/episode.ts";
import type { Recorder } from "../../core/recorder.ts";
import { tickOfTurn, type FlatlandEpisode } from "./episode.ts";
import { resultsSchema, type Results } from "./format/chats.ts";
import { directivesByTurn, makeDirective, talkOf, type Directive } from "./format/directive.ts";
import { packEpisode, unpackEpisode } from "./format/pack.ts";
import { episodeToFile } from "./format/write.ts";
import { playBaselines } from "./play.ts";
import { outcomeOf, worldResults } from "./results.ts";
import { ALIASES } from "./rules/config.ts";
import { VERB_NAMES } from "./rules/orders.ts";
import { FlatlandSimulation } from "./rules/simulation.ts";
import { membersOf, trainId } from "./rules/trains.ts";
import { seatView } from "./seat-view.ts";
import type { FlatlandTypes } from "./types.ts";

export const flatlandRecorder: Recorder<FlatlandTypes> = {
  play: (options) => record(playBaselines(options)),
  record,
  write: episodeToFile,
  pack: packEpisode,
  unpack: unpackEpisode,
};

function record(episode: FlatlandEpisode): FlatlandEpisode {
  const simulation = new FlatlandSimulation(episode);
  const recorded = directivesByTurn(episode.directives);
  const hashes = new Int32Array(2 * (episode.plannedTicks + 1));
  const directives: Directive[] = [];
  let says: string[] = [];

  while (!simulation.ended) {
    const decided = simulation.turnDue ? (recorded.get(simulation.turnDue) ?? []) : null;
    const views = decided && SEATS.map((seat) => decided[seat] && seatView(simulation, seat, says));
    simulation.step();
    hashes.set(simulation.state.hash, 2 * simulation.tick);
    if (!views) continue;
    says = SEATS.map((seat) => {
      const directive = decided[seat];
      if (!directive) return "";
      const talk = talkOf(directive);
      directives.push(
        makeDirective(directive, { ...talk, orders: ordersOf(simulation, seat), view: views[seat] }),
      );
      return talk.say;
    });
  }

  const { tick } = simulation;
  const played = ({ turn }: { turn: number }) => tickOfTurn(episode, turn) < tick;
  const stop = episode.stop?.rule === worldResults(simulation).endRule ? episode.stop : null;
  // The tick that failed has no hash.
  const lastHashed = stop?.rule === "fault" ? tick - 1 : tick;
  const remade = {
    ...episode,
    orders: episode.orders.filter(played),
    stop,
    stopDetail: stop ? episode.stopDetail : "",
    registrations: episode.registrations.filter((registration) => registration.tick <= tick),
    directives,
    failures: episode.failures.filter(played),
    budgetGuard: episode.budgetGuard && played(episode.budgetGuard) ? episode.budgetGuard : null,
    hashes: hashes.slice(0, lastHashed > 0 ? 2 * (lastHashed + 1) : 0),
    seal: undefined,
  };
  const results = resultsOf(remade, simulation);
  return { ...remade, results, recordedTicks: tick, recordedOutcome: outcomeOf(results) };
}

function ordersOf(simulation: FlatlandSimulation, seat: number) {
  return membersOf(simulation.trainsOf(seat)).map((train) => {
    const { verb, arg } = simulation.orderOf(train);
    return { train: trainId(train), verb: VERB_NAMES[verb], arg };
  });
}

function resultsOf(episode: FlatlandEpisode, simulation: FlatlandSimulation): Results {
  const { seats, directives, ordersRejected, deadSeats, stopDetail } = episode;
  const policyKinds = seats.map(({ kind }) => kind);
  const turnsFrom = (source: Directive["source"]) =>
    SEATS.map((seat) => directives.filter((turn) => turn.seat === seat && turn.source === source).length);
  // Parsing puts the keys in the game's order.
  return v.parse(resultsSchema, {
    ...worldResults(simulation),
    names: seats.map(({ name }) => name),
    aliases: ALIASES,
    winner: null,
    policyKinds,
    crossPlay: new Set(policyKinds).size > 1,
    llmTurns: turnsFrom("llm"),
    fallbackTurns: turnsFrom("fallback"),
    ordersRejected,
    deadSeats,
    stopDetail,
  });
}
