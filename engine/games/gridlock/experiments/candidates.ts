/** The changes that a search considers. */
import { range } from "es-toolkit";
import { policyAt } from "../../../core/provenance.ts";
import { lanesByLoss } from "../analysis/analyser.ts";
import { BASELINE_NAMES } from "../rules/baselines.ts";
import { DEPOT_NODES, DISTRICT_NAMES, districtOf, LANE_DISTRICT } from "../rules/city.ts";
import { DEFAULT_CONFIG } from "../rules/config.ts";
import type { GridlockReplay } from "../types.ts";
import { changeOf, withSetting, type PlanEdit } from "./changes.ts";

/** A field of "" hands the seat to a baseline. */
type Setting = [field: string, value: string | number];

/** How many of the settings below are the usual remedies. The rest are long shots. */
export const USUAL_SETTINGS = 11;

/** About two trips with the default settings: time enough for a change to tell on the last orders. */
const LAST_STRETCH_TICKS = 720;

/** Likeliest first, since a heavy episode has time for only the start of the list. */
function settingsToTry(replay: GridlockReplay, seat: number): Setting[] {
  const home = DISTRICT_NAMES[districtOf(DEPOT_NODES[replay.episode.seatDepots[seat]])];
  const worst = DISTRICT_NAMES[LANE_DISTRICT[lanesByLoss(replay.findings.details)[0]]] ?? "CENTRE";
  return [
    [".dispatch", 100],
    [".priority", "near"],
    [".congestion_weight", 60],
    [".avoid", "none"],
    [".corridor", "none"],
    [".spread", 0],
    [".patience", 0],
    [".dispatch", 60],
    [".congestion_weight", 100],
    ...BASELINE_NAMES.map((name): Setting => ["", name]),
    [".congestion_weight", 25],
    [".dispatch", 80],
    [".avoid", worst],
    [".corridor", "CENTRE"],
    [".spread", 90],
    [".dispatch", 40],
    [".priority", "fifo"],
    [".priority", "far"],
    [".congestion_weight", 0],
    [".patience", 100],
    [".corridor", home],
  ];
}

/** The same change within some turns, dated from the first plan that it alters. Null if it alters none. */
export function narrowedTo({ episode }: GridlockReplay, change: PlanEdit, turns: number[]): PlanEdit | null {
  const { seat, lever } = change;
  const altered = turns.filter((turn) => {
    const plan = episode.plans[turn][seat];
    if (lever === null)
      return plan.source !== "scripted" || policyAt(episode, seat, turn) !== change.baseline;
    return withSetting(plan, change.setting)[lever] !== plan[lever];
  });
  // A baseline may decide otherwise once the episode has changed, so a handover lasts.
  const lasting = (lever === null ? turns : altered).length > 1;
  return altered.length > 0 ? { ...change, edit: { ...change.edit, turn: altered[0], lasting } } : null;
}

export const turnsFrom = ({ episode }: GridlockReplay, turn: number): number[] =>
  range(turn, episode.plans.length);

/** Seats alternate in the list, so that cutting it short is fair to all of them. */
export function changesToTry(
  replay: GridlockReplay,
  seats: readonly number[],
  turnsOf: (seat: number) => number[],
  settings = Infinity,
): PlanEdit[] {
  const { episode } = replay;
  const bySeat = seats.map((seat) =>
    settingsToTry(replay, seat)
      .slice(0, settings)
      .map(([field, value]) => {
        const edit = {
          turn: 0,
          lasting: true,
          subject: episode.seats[seat].alias + field,
          value: String(value),
        };
        return narrowedTo(replay, changeOf(episode, edit), turnsOf(seat));
      }),
  );
  return (bySeat.at(0) ?? [])
    .flatMap((_, place) => bySeat.flatMap((changes) => changes[place] ?? []))
    .filter(({ edit }) => replay.canForkAt(edit.turn));
}

const firstTrouble = ({ incidents }: GridlockReplay) =>
  incidents.find(({ kind }) => kind === "spillback" || kind === "ring");

/**
 * Where nothing has spilled back, a seat with no order lost or waiting has nothing to gain from its past.
 * This is the last turn at which that held, with time left for a change to tell. Such runs are short.
 */
export function lastTurnOnSchedule(replay: GridlockReplay, seat: number): number {
  const { episode } = replay;
  if (firstTrouble(replay) || replay.diverged) return 0;
  const lineOf = (id: string) => replay.explainer.series().find((series) => series.id === id)!.lines[seat];
  const [backlog, held] = [lineOf("backlog"), lineOf("held")];
  if (backlog.some((orders) => orders >= episode.config.backlogMax - 1)) return 0;
  const { moveTicks, laneCells } = episode.config;
  const slowness = Math.max(
    1,
    (moveTicks * laneCells) / (DEFAULT_CONFIG.moveTicks * DEFAULT_CONFIG.laneCells),
  );
  const isOnSchedule = (turn: number) => {
    const tick = turn * episode.turnTicks;
    return tick + slowness * LAST_STRETCH_TICKS <= episode.tickCount && backlog[tick] + held[tick] <= 1;
  };
  return turnsFrom(replay, 0).findLast(isOnSchedule) ?? 0;
}

/** Other turns to start from, likeliest first: a change that would lock the city may pay once it is too late to. */
export function laterTurns(replay: GridlockReplay): number[] {
  const turns = replay.episode.plans.length;
  const trouble = firstTrouble(replay);
  const beforeTrouble = trouble ? Math.floor(trouble.startTick / replay.episode.turnTicks) - 1 : turns / 4;
  return [...new Set([turns - 3, beforeTrouble, turns / 2].map(Math.floor))].filter((turn) => turn > 0);
}
