/** The lasting changes that a search considers. */
import { lanesByLoss } from "../explain/causes.ts";
import { BASELINE_NAMES } from "../rules/baselines.ts";
import { DEPOT_NODES, DISTRICT_NAMES, districtOf, LANE_DISTRICT } from "../rules/city.ts";
import type { GridlockReplay } from "../types.ts";
import { changeOf, withSetting, type PlanEdit } from "./changes.ts";

/** Likeliest first, since a heavy episode has time for only the start of the list. */
function turnsToTry({ episode, findings }: GridlockReplay): number[] {
  const turns = episode.plans.length;
  const trouble = findings.incidents.find(({ kind }) => kind === "spillback" || kind === "ring");
  const beforeTrouble = trouble ? Math.floor(trouble.startTick / episode.turnTicks) - 1 : turns / 4;
  const wanted = [0, beforeTrouble, turns / 2, turns - 2].map((turn) => Math.max(0, Math.floor(turn)));
  return [...new Set(wanted)].filter((turn) => turn < turns);
}

/** Likeliest first here too. A field of "" hands the seat to a baseline. */
function settingsToTry(replay: GridlockReplay, seat: number): [field: string, value: string | number][] {
  const home = DISTRICT_NAMES[districtOf(DEPOT_NODES[replay.episode.seatDepots[seat]])];
  const worst = DISTRICT_NAMES[LANE_DISTRICT[lanesByLoss(replay)[0]]] ?? "CENTRE";
  return [
    [".dispatch", 100],
    [".congestion_weight", 60],
    [".priority", "near"],
    ...BASELINE_NAMES.map((name): [string, string] => ["", name]),
    [".dispatch", 60],
    [".avoid", "none"],
    [".corridor", "none"],
    [".spread", 0],
    [".patience", 0],
    [".congestion_weight", 100],
    [".congestion_weight", 25],
    [".dispatch", 80],
    [".avoid", worst],
    [".spread", 90],
    [".dispatch", 40],
    [".priority", "fifo"],
    [".priority", "far"],
    [".congestion_weight", 0],
    [".patience", 100],
    [".corridor", "CENTRE"],
    [".corridor", home],
  ];
}

function altersNothing({ episode }: GridlockReplay, change: PlanEdit): boolean {
  const { lever, seat, edit } = change;
  if (lever === null) return false;
  return episode.plans
    .slice(edit.turn)
    .every((plans) => withSetting(plans[seat], change.setting)[lever] === plans[seat][lever]);
}

/** Seats take turns in the list, so that cutting it short is fair to all of them. */
export function candidateChanges(replay: GridlockReplay, seats: readonly number[]): PlanEdit[] {
  const { episode } = replay;
  const settings = seats.map((seat) => settingsToTry(replay, seat));
  const changes = turnsToTry(replay).flatMap((turn) =>
    settings[0].flatMap((_, place) =>
      seats.map((seat, index) => {
        const [field, value] = settings[index][place];
        return changeOf(episode, {
          turn,
          lasting: true,
          subject: episode.seats[seat].alias + field,
          value: String(value),
        });
      }),
    ),
  );
  return changes.filter((change) => !altersNothing(replay, change));
}
