/** Tactics that choose a way for a train, or hold it. */
import { cellOf, HEADING_LETTERS, headingOf, NONE } from "../rules/grid.ts";
import { HOLD } from "../rules/orders.ts";
import type { RailTactic } from "./sight.ts";
import type { Way } from "./ways.ts";

/** With less in hand, any small delay makes the detour a late one. */
const LEAST_SPARE = 12;

export const oneWay: RailTactic = {
  id: "one-way",
  title: "Keep to one-way track while there is time",
  text: `If its way enters a both_ways section other than its own, take the shortest that does not and has spare >= ${LEAST_SPARE}.`,
  amend: (train, choice) =>
    train.wayOf(choice)?.entersSingleTrack
      ? train.ways.find((way) => !way.entersSingleTrack && train.spareOn(way) >= LEAST_SPARE)
      : undefined,
};

/** Such a train has nothing left to lose, but on single track it can still make others late. */
export const lateGoRound: RailTactic = {
  id: "late-go-round",
  title: "Send a train that cannot be on time the long way round",
  text: "If the direct way has spare < 0, take the shortest that enters no both_ways section other than its own.",
  amend: (train) =>
    train.ways.length > 0 && train.spareOn(train.ways[0]) < 0
      ? train.ways.find((way) => !way.entersSingleTrack)
      : undefined,
};

/** A shorter stall is mostly a train that follows a slower one. */
const STUCK_TICKS = 8;

export const avoidStuck: RailTactic = {
  id: "avoid-stuck",
  title: "Route round a stuck train",
  text: `If another train with stalled >= ${STUCK_TICKS} stands on its way, take the shortest way that has none and has spare >= 0.`,
  amend(train, choice) {
    const isBlocked = ({ steps }: Way) =>
      steps.some((step) => {
        const other = train.traffic.at(step);
        return other && other.id !== train.seen.id && other.stalled >= STUCK_TICKS;
      });
    const way = train.wayOf(choice);
    if (way && isBlocked(way)) return train.ways.find((way) => train.spareOn(way) >= 0 && !isBlocked(way));
  },
};

/** The interlock stops a train on the node, which is the very cell that the oncoming train needs to get out. */
export const avoidOncoming: RailTactic = {
  id: "avoid-oncoming",
  title: "Route round an oncoming train before meeting it",
  text: "If its way is not clear, take the shortest that is.",
  amend(train, choice) {
    const way = train.wayOf(choice);
    if (way && !train.isClear(way)) return train.ways.find((way) => train.isClear(way));
  },
};

export const freeExit: RailTactic = {
  id: "free-exit",
  title: "When a train is refused, take a free exit",
  text: "If block_occupancy shows it stalled, take the shortest clear way whose first cell is empty.",
  amend: (train) =>
    train.stalled > 0
      ? train.ways.find((way) => !train.traffic.at(way.steps[0]) && train.isClear(way))
      : undefined,
};

/** Where two trains meet head on, only one need turn away, and the way round costs the faster one less. */
export const standFirm: RailTactic = {
  id: "stand-firm",
  title: "Wait rather than turn away and be late",
  text:
    "If stalled, its way has spare < 0, and the direct way is clear with spare >= 0, run, unless " +
    "that way's first cell holds a train aimed at it that is slower (or as slow, with a lower id).",
  amend(train, choice) {
    const [direct] = train.ways;
    if (train.stalled === 0 || !train.isMadeLateBy(choice) || !train.isClear(direct)) return;

    const { id, ticks_per_cell } = train.seen;
    const other = train.traffic.at(direct.steps[0]);
    const mustTurn =
      other &&
      train.network.moves[other.position].some((step) => cellOf(step) === cellOf(train.position)) &&
      (other.ticksPerCell === ticks_per_cell ? other.id < id : other.ticksPerCell > ticks_per_cell);
    if (!mustTurn) return direct;
  },
};

const CLOSE_TICKS = 2;

/**
 * No interlock guards two nodes that touch, so trains that reach them together from opposite sides meet head on.
 * If both waited they would meet a turn later, so only the eastbound one does.
 */
export const giveWay: RailTactic = {
  id: "give-way",
  title: "Eastbound trains wait where two lines pinch into one",
  text:
    "In a section, hold if its way steps east between adjacent nodes, it is due at the first within turn_ticks, and " +
    `a train in a section nearing the second is due there within ${CLOSE_TICKS} ticks of that (due = cells * ticks_per_cell).`,
  amend(train, choice) {
    const { flowAt, moves } = train.network;
    const isNode = (position: number) => flowAt[position] === NONE;
    const steps = train.wayOf(choice)?.steps;
    if (!steps || isNode(train.position)) return;

    const isDueAt = (node: number, tick: number) =>
      train.traffic.trains.some(({ id, position, ticksPerCell }) => {
        let due = 0;
        for (; !isNode(position); position = moves[position][0]) due += ticksPerCell;
        return (
          id !== train.seen.id && due > 0 && cellOf(position) === node && Math.abs(due - tick) <= CLOSE_TICKS
        );
      });
    const meets = steps.slice(1).some((second, first) => {
      const due = (first + 1) * train.seen.ticks_per_cell;
      const isPinch = isNode(steps[first]) && isNode(second) && HEADING_LETTERS[headingOf(second)] === "E";
      return isPinch && due <= train.view.turn_ticks && isDueAt(cellOf(second), due);
    });
    if (meets) return { order: HOLD };
  },
};

const LONG_TICKS = 90;

/** There such a train is seldom on time, and locks the single track for those that could be. A main line has room. */
export const keepOff: RailTactic = {
  id: "keep-off",
  title: "On a branch line, let the short journeys go first",
  text: `If network.name starts with "branch", hold a waiting train while tick < scheduled_arrival, if that is over ${LONG_TICKS} after its earliest_departure.`,
  amend({ view, seen: { state, scheduled_arrival, earliest_departure } }) {
    const isLong = state === "waiting" && scheduled_arrival - earliest_departure! > LONG_TICKS;
    if (view.network.name.startsWith("branch") && isLong && view.tick < scheduled_arrival)
      return { order: HOLD };
  },
};
