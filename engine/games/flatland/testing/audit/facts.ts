// What the audits ask of an episode, and the tests of a claim that they share.
import { range } from "es-toolkit";
import { cellOf } from "../../rules/grid.ts";
import { tickRecord } from "../tick-record.ts";

export const BY_ORDER = ["held", "parked", "noRoute"];

/** Plain questions about a record, worked out from cells and headings alone. */
export function factsOf(replay) {
  const record = tickRecord(replay);
  const { ticks, last, network, setup } = record;
  const { edgeAt, flowAt } = network;
  const at = (tick, train) => ticks[tick].trains[train];
  const during = (from, to, train) =>
    range(from, Math.max(from, Math.min(to, last) + 1)).map((tick) => at(tick, train));
  const opposes = (other, from, to) =>
    other.cell >= 0 &&
    edgeAt[cellOf(to)] >= 0 &&
    edgeAt[cellOf(to)] !== edgeAt[cellOf(from)] &&
    flowAt[other.position] === (flowAt[to] ^ 1);
  const bars = (other, from, to) => other.cell === cellOf(to) || opposes(other, from, to);
  const barred = (tick, train, exit, among) =>
    among.some((other) => bars(at(tick, other), at(tick, train).position, exit));
  const exits = (tick, train) => network.moves[at(tick, train).position];
  const stretchOf = (cell) => (edgeAt[cell] < 0 ? `node ${cell}` : `edge ${edgeAt[cell]}`);
  const arrivals = setup.map((_, train) =>
    ticks.findIndex(({ trains }) => trains[train].reason === "arrived"),
  );
  const lastWhere = (tick, holds) => {
    while (tick > 0 && !holds(tick)) tick--;
    return tick;
  };
  return {
    ...record,
    ...{ replay, at, during, opposes, bars, barred, exits, arrivals, lastWhere },
    lateness: (train) => Math.max(0, arrivals[train] - setup[train].scheduledArrival),
    still: (trains, from, to) =>
      trains.every((train) => during(from + 1, to, train).every(({ moved }) => !moved)),
    /** Each has an exit barred by another of them. */
    locked: (tick, trains) =>
      trains.every((train) => exits(tick, train).some((exit) => barred(tick, train, exit, trains))),
    enteredAt: (tick, train) =>
      lastWhere(
        tick,
        (when) =>
          at(when - 1, train).cell < 0 ||
          stretchOf(at(when - 1, train).cell) !== stretchOf(at(when, train).cell),
      ),
    orderedAt: (tick, train) =>
      Math.max(0, lastWhere(tick, (when) => at(when - 1, train).order !== at(when, train).order) - 1),
    fellBack: (seat, tick) =>
      replay.episode.directives.some(
        (turn) =>
          turn.seat === seat &&
          (turn.turn - 1) * replay.episode.turnTicks === tick &&
          turn.source === "fallback",
      ),
    flagged: (tick, trains) =>
      ticks[tick].deadlock.length > 0 && ticks[tick].deadlock.every((train) => trains.includes(train)),
  };
}

export const lies = ({ places }, { covers }, cell) => places.every((place) => covers(place, cell));
export const says = ({ sentence }, words) => sentence.includes(words);
export const isPunctual = ({ numbers }, facts, train) => (numbers.at(-1) ?? 0) === facts.lateness(train);

export const happened = (holds) => (claim, facts) =>
  holds(facts.at(facts.tick, claim.trains[0]), claim, facts);
