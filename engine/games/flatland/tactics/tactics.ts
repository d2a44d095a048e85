import { wordsOf, type Tactics } from "../../../core/tactics.ts";
import { orderKey } from "../rules/orders.ts";
import { trainId } from "../rules/trains.ts";
import type { FlatlandTypes } from "../types.ts";
import { amendDecision, trainsSeenBy } from "./amending.ts";
import { rehearsalOf } from "./rehearsal.ts";
import type { RailTactic } from "./sight.ts";
import { standInFor } from "./stand-in.ts";
import {
  avoidOncoming,
  avoidStuck,
  freeExit,
  giveWay,
  keepOff,
  lateGoRound,
  oneWay,
  standFirm,
} from "./steering.ts";
import { neverHold, neverPark, noDetour, noLateDetour } from "./undoing.ts";

/** The more urgent come later, and so have the last word. */
const UNDOING = [neverHold, neverPark, noDetour];
const STEERING = [oneWay, lateGoRound, avoidStuck, avoidOncoming, freeExit, standFirm, giveWay, keepOff];
const ALL = [...UNDOING, noLateDetour, ...STEERING];

/**
 * Each way to undo the player's own orders is tried with each way to steer. The list is short on purpose: among
 * all subsets, the luckiest would be chosen before the best.
 */
const WAYS_TO_UNDO = [UNDOING, [neverHold, neverPark], []];
const WAYS_TO_STEER = [
  [oneWay, avoidOncoming, freeExit, standFirm, giveWay],
  [oneWay, avoidOncoming, freeExit, giveWay],
  [oneWay, lateGoRound, avoidStuck, avoidOncoming, freeExit],
  [oneWay, avoidOncoming, freeExit],
  [avoidOncoming, freeExit],
  [freeExit, keepOff],
  [],
];

const OPENING = "Each turn, pick every train's order afresh (run if unsure), then apply these in order.";
const GLOSSARY = {
  way: "A way is the shortest path to target: direct (run), or via one station, siding or junction (route). Its way is this turn's pick, or else direct; none if waiting.",
  spare: "Spare = scheduled_arrival - tick - ticks_per_cell * the way's cells.",
  "section|clear": "A section is the cells between a junction_graph edge's nodes.",
  clear: "A way is clear if no section on it holds an oncoming train.",
};

const byId = new Map(ALL.map((tactic) => [tactic.id, tactic]));
const named = (ids: string[]): RailTactic[] => ids.map((id) => byId.get(id)!);

export const flatlandTactics: Tactics<FlatlandTypes> = {
  playbook: { tactics: ALL.map(wordsOf), opening: OPENING, glossary: GLOSSARY, leastGain: 0.3 },
  combinations: WAYS_TO_UNDO.flatMap((undoing) =>
    WAYS_TO_STEER.map((steering) => [...undoing, ...steering].map(({ id }) => id)),
  ).filter((ids) => ids.length > 0),

  amender(world, seat) {
    const trains = trainsSeenBy(world, seat);
    return (decision, ids) => amendDecision(world, trains, decision, named(ids));
  },

  standIn: (episode) => standInFor(episode, [STEERING, ...WAYS_TO_STEER]),
  settingsOf: (_, __, { orders }) => new Map(orders.map((order) => [trainId(order.train), orderKey(order)])),
  rehearsal: rehearsalOf,
};
