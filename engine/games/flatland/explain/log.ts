import { memoize, uniq } from "es-toolkit";
import type { LogEntry } from "../../../core/explainer.ts";
import { link, prose, quote, seatRef, type Prose, type Ref } from "../../../text/prose.ts";
import { deadlockCell, type Deadlock } from "../analysis/incidents.ts";
import { tickOfTurn } from "../episode.ts";
import { eventsOf, type GameEvent } from "../events.ts";
import { placeRef, refsAt, sectionRef } from "../refs.ts";
import { cellAt, cellOf, NONE } from "../rules/grid.ts";
import type { Network, Place } from "../rules/network.ts";
import { Reason, Trains } from "../rules/state.ts";
import { has, membersOf, trainId, trainIndex } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import { turnOfOrder, type ExplainerContext } from "./context.ts";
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
  within,
} from "../words.ts";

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

/** These belong to no one seat. */
const SHARED_KINDS: Entry["kind"][] = ["deadlock", "freed", "jamFlag", "deadlockFlag", "end"];

export interface Entry extends LogEntry {
  kind: keyof typeof LOG_KINDS;
  /** For `blocked`: how many refusals in a row it came to. */
  ticks?: number;
}

/** Plays the episode once more, and notes all that happens. */
export function buildLog(context: ExplainerContext): Entry[] {
  const { through } = context.findings;
  const about = entryMaker(context);
  const entries = [...seatEntries(context)];
  const stalls: Entry[] = [];
  for (let tick = 1; tick <= through; tick++) {
    const world = context.at(tick);
    const { sets, stalledTicks } = world.state;
    for (const train of membersOf(sets[Trains.reordered]))
      entries.push(orderEntry(context, about, world, train));
    for (const event of eventsOf(world)) entries.push(eventEntry(about, world, event));
    for (const train of membersOf(sets[Trains.refused])) {
      if (stalledTicks[train] === 1) entries.push((stalls[train] = stallEntry(about, world, train)));
      stalls[train].ticks = stalledTicks[train];
    }
  }
  for (const deadlock of context.deadlocks) entries.push(...deadlockEntries(context, about, deadlock));
  if (!context.partial) entries.push(about("end", through, [], [], () => [context.replay.outcome.ending]));
  return entries.sort((a, b) => a.tick - b.tick);
}

type About = (
  kind: Entry["kind"],
  tick: number,
  trains: number[],
  cells: number[],
  describe: Entry["describe"],
) => Entry;

/** An entry concerns its trains, their seats, and everything that covers its cells. No filter can then miss it. */
function entryMaker({ network, end }: ExplainerContext): About {
  const covering = memoize((cell: number) => refsAt(network, cell));
  return (kind, tick, trains, cells, describe) => {
    const seats = trains.map((train) => end.trains[train].seat);
    const refs = uniq([
      ...trains.map(trainId),
      ...seats.map(seatRef),
      ...cells.flatMap((cell) => covering(cell)),
    ]);
    return { tick, kind, seat: SHARED_KINDS.includes(kind) ? null : seats[0], refs, describe };
  };
}

/** It concerns where the train stood when it was given, and the place that it names. */
function orderEntry(context: ExplainerContext, about: About, world: World, train: number): Entry {
  const { tick, network } = world;
  const order = world.orderOf(train);
  const { seat } = world.trains[train];
  const fallback = context.fellBack(seat, turnOfOrder(world, train)) ? "'s fallback" : "";
  const describe = () =>
    prose`${dispatcherLink(seat)}${fallback} orders ${trainLink(train)} to ${orderWords(network, order)}.`;
  const entry = about("order", tick, [train], cellsWhenOrdered(world, train), describe);
  const { place } = order.goal;
  return place ? { ...entry, refs: uniq([...entry.refs, ...namesOf(network, place)]) } : entry;
}

/** Where a train was at the start of the tick: one cell, or none if it was off the grid. */
export function cellsWhenOrdered({ state: { sets, cameFrom, cell } }: World, train: number): number[] {
  if (has(sets[Trains.departed], train)) return [];
  if (has(sets[Trains.moved], train)) return [cellOf(cameFrom[train])];
  return cell[train] === NONE ? [] : [cell[train]];
}

/** A siding is also a section, and the board may select it as either. */
function namesOf({ edgeAt }: Network, place: Place): Ref[] {
  const edge = place.kind === "siding" ? edgeAt[place.cells[0]] : NONE;
  return edge === NONE ? [placeRef(place)] : [placeRef(place), sectionRef(edge)];
}

function stallEntry(about: About, { network, state, tick }: World, train: number): Entry {
  const blocker = state.blocker[train];
  const wanted = cellOf(state.wanted[train]);
  const interlock = state.reason[train] === Reason.interlock;
  const describe = (now = Infinity) => {
    const [whole, soFar] = [entry.ticks ?? 1, now - tick + 1];
    const length =
      soFar <= whole
        ? `has been refused for ${ticksText(soFar)} so far`
        : `is refused for ${ticksText(whole)} in a row`;
    return interlock
      ? prose`${trainLink(train)} is kept out of ${surroundingLink(network, wanted)} by oncoming ${trainLink(blocker)}, and ${length}.`
      : prose`${trainLink(train)} is blocked by ${trainLink(blocker)} ${whereabouts(network, wanted)}, and ${length}.`;
  };
  const entry: Entry = about("blocked", tick, [train, blocker], [state.cell[train], wanted], describe);
  return entry;
}

function eventEntry(about: About, world: World, event: GameEvent): Entry {
  const { network, tick } = world;
  if ("trains" in event) {
    const flag = event.k.startsWith("jam") ? "jam" : "deadlock";
    const cells = event.cells.map((point) => cellAt(...point));
    return about(`${flag}Flag`, tick, event.trains.map(trainIndex), cells, () =>
      event.k === flag
        ? prose`The game flags a ${flag}: ${trainList(event.trains)}.`
        : prose`The game clears its ${flag} flag after ${ticksText(event.ticks)}.`,
    );
  }
  const train = trainIndex(event.train);
  const cell = event.k === "arrive" ? cellOf(world.state.wanted[train]) : cellAt(...event.cell);
  return about(event.k, tick, [train], [cell], () => {
    const name = trainLink(train);
    switch (event.k) {
      case "depart":
        return prose`${name} departs from ${stationLink(network, event.station)} for ${stationLink(network, world.trains[train].target)}.`;
      case "arrive":
        return prose`${name} arrives at ${stationLink(network, event.station)}, ${punctuality(event.lateness)}.`;
      case "malfunction":
        return prose`${name} breaks down ${whereabouts(network, cell)}, for ${ticksText(event.duration - 1)}.`;
      case "repaired":
        return prose`${name} is repaired.`;
    }
  });
}

function* deadlockEntries({ network }: ExplainerContext, about: About, deadlock: Deadlock): Generator<Entry> {
  const { members, startTick, endTick, freedBy } = deadlock;
  const among = (kind: Entry["kind"], tick: number, first: Ref[], describe: () => Prose) => {
    const present = members.filter(({ joinedTick }) => joinedTick <= tick);
    const trains = [...first, ...present.map(({ unit }) => unit)].map(trainIndex);
    const cells = present.map(({ cell }) => cellAt(...cell));
    return about(kind, tick, trains, cells, describe);
  };
  for (const tick of new Set(members.map(({ joinedTick }) => joinedTick))) {
    const ids = members.flatMap(({ unit, joinedTick }) => (joinedTick === tick ? unit : [])).sort();
    const where = within(network, deadlockCell(deadlock));
    yield among("deadlock", tick, ids, () =>
      tick === startTick
        ? prose`${trainList(ids)} deadlock ${where}.`
        : prose`The deadlock ${where} takes in ${trainList(ids)}.`,
    );
  }
  if (endTick === null || freedBy === null) return;
  const others = deadlock.units.filter((unit) => unit !== freedBy);
  const describe = () => prose`${link(freedBy)} moves, which ends its deadlock with ${trainList(others)}.`;
  yield among("freed", endTick, [freedBy], describe);
}

function* seatEntries({ episode, turnsPlayed, radioCalls }: ExplainerContext): Generator<Entry> {
  for (const failure of episode.failures.filter(({ turn }) => turn <= turnsPlayed)) {
    const { turn, slot: seat } = failure;
    const describe = () => prose`${dispatcherLink(seat)}: ${failureWords(failure)}`;
    yield { tick: tickOfTurn(episode, turn) + 1, kind: "fallback", seat, refs: [seatRef(seat)], describe };
  }
  for (const { tick, seat, say } of radioCalls) {
    const describe = () => prose`${dispatcherLink(seat)} radios “${quote(say)}”`;
    yield { tick, kind: "radio", seat, refs: [seatRef(seat)], describe };
  }
}
