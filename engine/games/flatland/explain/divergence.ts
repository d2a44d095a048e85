import { isEqual } from "es-toolkit";
import { divergenceOf, nextPlainMismatch, type RuleAct } from "../../../analysis/divergence.ts";
import { valueText } from "../../../core/difference.ts";
import type { Divergence } from "../../../core/explainer.ts";
import { FlatlandChecker } from "../checker.ts";
import { tickOfTurn } from "../episode.ts";
import { bodyOf, type SeatView } from "../format/directive.ts";
import { FlatlandSimulation } from "../rules/simulation.ts";
import { Reason, Trains } from "../rules/state.ts";
import { trainId, trainIds } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import { seatView } from "../seat-view.ts";
import type { ExplainerContext } from "./context.ts";

const noted =
  (note: number) =>
  ({ state }: World) =>
    trainIds(state.sets[note]);
const withReason =
  (wanted: number) =>
  ({ state }: World) =>
    [...state.reason].flatMap((reason, train) => (reason === wanted ? trainId(train) : []));
const changed =
  (now: number, before: number) =>
  ({ state: { sets } }: World) =>
    trainIds(sets[now] ^ sets[before]);

/** Each rule of the step, and the trains that it has just acted on. */
const RULES: Record<string, (world: World) => string[]> = {
  "a train gets a new order": noted(Trains.reordered),
  "a train breaks down": noted(Trains.brokeDown),
  "a train is repaired": noted(Trains.repaired),
  "a train departs": noted(Trains.departed),
  "a platform is occupied": withReason(Reason.platformOccupied),
  "a train is held": withReason(Reason.held),
  "a train is parked": withReason(Reason.parked),
  "a train passes its via": noted(Trains.passedVia),
  "a train moves": noted(Trains.moved),
  "the interlock refuses a train": withReason(Reason.interlock),
  "a train finds its next cell taken": withReason(Reason.cellOccupied),
  "a train arrives": noted(Trains.arrived),
  "the jam flag changes": changed(Trains.jam, Trains.previousJam),
  "the deadlock flag changes": changed(Trains.deadlock, Trains.previousDeadlock),
};

const happenings = (world: World): RuleAct[] =>
  Object.entries(RULES)
    .map(([kind, trains]) => ({ kind, units: trains(world) }))
    .filter(({ units }) => units.length > 0);

export const divergence = (context: ExplainerContext): Divergence | null =>
  divergenceOf(context.replay, {
    happenings,
    firstField: (suspects) => firstViewField(context, suspects) ?? firstResultField(context),
  });

/** Between its hashes, all that a file records of the world is what the seats were shown. */
function firstViewField(
  { replay, episode, directives }: ExplainerContext,
  suspects: string[],
): string | null {
  const cursor = replay.cursor();
  for (const turn of [...directives.keys()].sort((a, b) => a - b)) {
    const tick = tickOfTurn(episode, turn);
    if (replay.trusts(tick)) continue;
    if (tick > replay.lastSimulatedTick) break;
    const world = cursor.seek(tick);
    const differences = new Map<string, [unknown, unknown]>();
    directives.get(turn)!.forEach((directive, seat) => {
      const view = directive && bodyOf(directive).view;
      if (!view) return;
      const [recorded, ours] = [fieldsOf(view), fieldsOf(seatView(world, seat, []))];
      for (const [name, value] of ours)
        if (!isEqual(recorded.get(name), value)) differences.set(name, [recorded.get(name), value]);
    });
    if (differences.size === 0) continue;
    const isSuspect = (name: string) => Number(suspects.some((id) => name.startsWith(id)));
    const [name] = [...differences.keys()].sort((a, b) => isSuspect(b) - isSuspect(a) || rank(a) - rank(b));
    const [recorded, ours] = differences.get(name)!.map((value) => valueText(value ?? null));
    return `The first field that differs is in the views of turn ${turn}, at tick ${tick}: the file gives ${name} as ${recorded}; our simulation gives ${ours}.`;
  }
  return null;
}

/** Causes come before what follows from them. Left out are the fields that builds of the game have written differently. */
const TRAIN_FIELDS = [
  "malfunction_left",
  "state",
  "cell",
  "heading",
  "stalled",
  "order",
  "order_arg",
  "route_next",
  "target",
  "ticks_per_cell",
  "earliest_departure",
  "scheduled_arrival",
  "ticks_late",
  "last_order_result",
] as const;

const rank = (name: string): number => {
  const index = TRAIN_FIELDS.findIndex((field) => name.endsWith(`'s ${field}`));
  return index < 0 ? TRAIN_FIELDS.length : index;
};

function fieldsOf(view: SeatView): Map<string, unknown> {
  const trains = view.your_trains.flatMap((train) => {
    const fields = {
      ...train,
      stalled: view.block_occupancy.find(({ id }) => id === train.id)?.stalled ?? 0,
    };
    return TRAIN_FIELDS.map((field): [string, unknown] => [`${train.id}'s ${field}`, fields[field]]);
  });
  const status = Object.entries(view.network_status).map(([field, value]): [string, unknown] => [
    `network_status.${field}`,
    value,
  ]);
  return new Map([...trains, ...status]);
}

function firstResultField({ episode }: ExplainerContext): string | null {
  const simulation = new FlatlandSimulation(episode);
  return nextPlainMismatch(simulation, new FlatlandChecker(episode, simulation));
}
