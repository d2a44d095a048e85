import type { LogEntry } from "../../../core/explainer.ts";
import { link, prose, quote, seatRef, type Prose, type Ref } from "../../../text/prose.ts";
import type { Deadlock } from "../analysis/incidents.ts";
import { tickOfTurn } from "../episode.ts";
import { eventsOf, type GameEvent } from "../events.ts";
import { talkOf } from "../format/directive.ts";
import { placeRef, surroundingRef } from "../refs.ts";
import { cellAt, cellOf } from "../rules/grid.ts";
import { Reason, Trains } from "../rules/state.ts";
import { membersOf, trainId, trainIndex } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import type { ExplainerContext } from "./context.ts";
import { failureWords } from "./failures.ts";
import {
  dispatcherLink,
  orderWords,
  punctuality,
  stationLink,
  surroundingLink,
  ticksText,
  trainLink,
  trainList,
  whereabouts,
} from "./words.ts";

export const LOG_KINDS = {
  order: "Order changed",
  radio: "Radio",
  depart: "Departure",
  arrive: "Arrival",
  blocked: "Blocked",
  malfunction: "Breakdown",
  repaired: "Repair",
  deadlock: "Deadlock closes",
  freed: "Deadlock opens",
  jamFlag: "Game's jam flag",
  deadlockFlag: "Game's deadlock flag",
  fallback: "Failed decision",
  end: "End",
};

export interface Entry extends LogEntry {
  kind: keyof typeof LOG_KINDS;
  /** For `blocked`: how many refusals in a row it came to. */
  ticks?: number;
}

/** Plays the episode once more, and notes all that happens. */
export function buildLog(context: ExplainerContext): Entry[] {
  const { through } = context.findings;
  const entries = [...seatEntries(context)];
  const stalls: Entry[] = [];
  for (let tick = 1; tick <= through; tick++) {
    const world = context.at(tick);
    const { sets, stalledTicks } = world.state;
    for (const train of membersOf(sets[Trains.reordered])) entries.push(orderEntry(world, train));
    for (const event of eventsOf(world)) entries.push(eventEntry(world, event));
    for (const train of membersOf(sets[Trains.refused])) {
      if (stalledTicks[train] === 1) entries.push((stalls[train] = stallEntry(world, train)));
      stalls[train].ticks = stalledTicks[train];
    }
  }
  for (const deadlock of context.deadlocks) entries.push(...deadlockEntries(context, deadlock));
  if (!context.partial) {
    entries.push({
      tick: through,
      kind: "end",
      seat: null,
      refs: [],
      describe: () => [context.replay.outcome.ending],
    });
  }
  return entries.sort((a, b) => a.tick - b.tick);
}

function trainEntry(
  world: World,
  train: number,
  kind: Entry["kind"],
  refs: Ref[],
  describe: () => Prose,
): Entry {
  return {
    tick: world.tick,
    kind,
    seat: world.trains[train].seat,
    refs: [trainId(train), ...refs],
    describe,
  };
}

function orderEntry(world: World, train: number): Entry {
  const order = world.orderOf(train);
  const { place } = order.goal;
  return trainEntry(world, train, "order", place ? [placeRef(place)] : [], () => {
    return prose`${dispatcherLink(world.trains[train].seat)} orders ${trainLink(train)} to ${orderWords(world.network, order)}.`;
  });
}

function stallEntry(world: World, train: number): Entry {
  const { network, state } = world;
  const blocker = state.blocker[train];
  const wanted = cellOf(state.wanted[train]);
  const interlock = state.reason[train] === Reason.interlock;
  const entry: Entry = trainEntry(
    world,
    train,
    "blocked",
    [trainId(blocker), surroundingRef(network, wanted)],
    () => {
      const length = ticksText(entry.ticks ?? 1);
      return interlock
        ? prose`${trainLink(train)} is kept out of ${surroundingLink(network, wanted)} by oncoming ${trainLink(blocker)}, and waits ${length}.`
        : prose`${trainLink(train)} is blocked by ${trainLink(blocker)} ${whereabouts(network, wanted)}, and waits ${length}.`;
    },
  );
  return entry;
}

function eventEntry(world: World, event: GameEvent): Entry {
  const { network, tick } = world;
  if ("trains" in event) {
    const flag = event.k.startsWith("jam") ? "jam" : "deadlock";
    const describe = () =>
      event.k === flag
        ? prose`The game flags a ${flag}: ${trainList(event.trains)}.`
        : prose`The game clears its ${flag} flag after ${ticksText(event.ticks)}.`;
    return { tick, kind: `${flag}Flag`, seat: null, refs: event.trains, describe };
  }
  const train = trainIndex(event.train);
  const name = trainLink(train);
  if (event.k === "depart" || event.k === "arrive") {
    const station = stationLink(network, event.station);
    return trainEntry(world, train, event.k, [station.ref!], () =>
      event.k === "arrive"
        ? prose`${name} arrives at ${station}, ${punctuality(event.lateness)}.`
        : prose`${name} departs from ${station} for ${stationLink(network, world.trains[train].target)}.`,
    );
  }
  const cell = cellAt(...event.cell);
  return trainEntry(world, train, event.k, [surroundingRef(network, cell)], () =>
    event.k === "malfunction"
      ? prose`${name} breaks down ${whereabouts(network, cell)}, and loses ${ticksText(event.duration - 1)}.`
      : prose`${name} is repaired.`,
  );
}

function* deadlockEntries({ network }: ExplainerContext, deadlock: Deadlock): Generator<Entry> {
  const { members, startTick, endTick, freedBy } = deadlock;
  const places = members.map(({ cell }) => surroundingRef(network, cellAt(...cell)));
  for (const tick of new Set(members.map(({ joinedTick }) => joinedTick))) {
    const joining = members.filter(({ joinedTick }) => joinedTick === tick);
    const ids = joining.map(({ unit }) => unit).sort();
    const where = whereabouts(network, cellAt(...joining[0].cell));
    const describe = () =>
      tick === startTick
        ? prose`${trainList(ids)} deadlock ${where}.`
        : prose`The deadlock takes in ${trainList(ids)} ${where}.`;
    yield { tick, kind: "deadlock", seat: null, refs: [...ids, ...places], describe };
  }
  if (endTick === null || freedBy === null) return;
  const others = deadlock.units.filter((unit) => unit !== freedBy);
  const describe = () => prose`${link(freedBy)} gets out of its deadlock with ${trainList(others)}.`;
  yield { tick: endTick, kind: "freed", seat: null, refs: [freedBy, ...others, ...places], describe };
}

/** A turn first shows in the state one tick after it is played. */
function* seatEntries({ episode, turnsPlayed }: ExplainerContext): Generator<Entry> {
  const entry = (kind: Entry["kind"], turn: number, seat: number, describe: () => Prose): Entry => {
    return { tick: tickOfTurn(episode, turn) + 1, kind, seat, refs: [seatRef(seat)], describe };
  };
  for (const failure of episode.failures) {
    if (failure.turn > turnsPlayed) continue;
    yield entry(
      "fallback",
      failure.turn,
      failure.slot,
      () => prose`${dispatcherLink(failure.slot)}: ${failureWords(failure)}`,
    );
  }
  for (const directive of episode.directives) {
    const { turn, seat } = directive;
    const say = turn <= turnsPlayed && talkOf(directive).say;
    if (say) yield entry("radio", turn, seat, () => prose`${dispatcherLink(seat)} radios “${quote(say)}”`);
  }
}
