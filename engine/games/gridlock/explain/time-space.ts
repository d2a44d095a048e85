/** Vans along one direction of one street. */
import { addCorner } from "../../../analysis/explaining.ts";
import type { TimeSpace } from "../../../core/explainer.ts";
import type { Ref } from "../../../text/prose.ts";
import { lanesByLoss } from "../analysis/analyser.ts";
import { nodeName, parseRef, vanRef, type Thing } from "../refs.ts";
import {
  approachesOf,
  exitsOf,
  GRID,
  HEADINGS,
  isNorthSouth,
  LANE_HEAD,
  LANE_HEADING,
  LANE_IS_ARTERIAL,
  LANE_TAIL,
  LANES,
  lanesOfDistrict,
  NONE,
  streetOf,
} from "../rules/city.ts";
import type { Config } from "../rules/config.ts";
import { isGreen, ticksUntilChange } from "../rules/signals.ts";
import { GridlockSimulation } from "../rules/simulation.ts";
import type { State } from "../rules/state.ts";
import { routeOf } from "../rules/vans.ts";
import type { GridlockReplay } from "../types.ts";

/** Past this many phases at one stop line, the bands would be too thin to see. */
const MOST_PHASES = 5000;

const streetId = (lane: number): string =>
  `${isNorthSouth(lane) ? "column" : "row"}-${streetOf(lane)}-${HEADINGS[LANE_HEADING[lane]]}`;

export function streets(): { id: string; label: string }[] {
  const firstLanes = LANES.filter((lane) => lane % (2 * (GRID - 1)) < 2);
  return firstLanes.map((lane) => ({
    id: streetId(lane),
    label: `${isNorthSouth(lane) ? "Column" : "Row"} ${streetOf(lane)} ${HEADINGS[LANE_HEADING[lane]]}bound${LANE_IS_ARTERIAL[lane] ? " (arterial)" : ""}`,
  }));
}

/** Row 4, eastbound, into the middle of the city. */
const CENTRAL_LANE = 70;

/** The lane whose street best shows a thing now. */
function laneShowing(state: State, { kind, id }: Thing): number | undefined {
  const busiest = (lanes: number[]) =>
    lanes.reduce((a, b) => (state.occupancy[b] > state.occupancy[a] ? b : a));
  if (kind === "lane") return id;
  if (kind === "van") return routeOf(state, id).at(0);
  if (kind === "node") return busiest(approachesOf(id));
  if (kind === "district") return busiest(lanesOfDistrict(id));
  return busiest(exitsOf(state.homes[kind === "seat" ? id : state.setup.depots.indexOf(id)]));
}

/** The street of the selection or, failing that, of the lane that lost most time. */
export function streetFor({ findings }: GridlockReplay, state: State, ref: Ref | null): string {
  const thing = ref === null ? null : parseRef(ref, state.vanCount);
  return streetId(
    (thing && laneShowing(state, thing)) ?? lanesByLoss(findings.details).at(0) ?? CENTRAL_LANE,
  );
}

function signalBands(config: Config, lane: number, stopLine: number, through: number): TimeSpace["bands"] {
  const bands: TimeSpace["bands"] = [];
  if ((2 * through) / config.signalCycleTicks > MOST_PHASES) return bands;
  for (let startTick = 0; startTick < through;) {
    const endTick = Math.min(through, startTick + ticksUntilChange(config, lane, startTick));
    bands.push({
      tone: isGreen(config, lane, startTick) ? "go" : "stop",
      startTick,
      endTick,
      from: stopLine,
      to: stopLine + 1,
    });
    startTick = endTick;
  }
  return bands;
}

function tracesAlong({ episode, findings }: GridlockReplay, lanes: number[]): TimeSpace["traces"] {
  const simulation = new GridlockSimulation(episode);
  const { state } = simulation;
  const { laneCells, moveTicks } = episode.config;
  const passes: { van: number; points: number[]; lastSeen: number }[] = [];
  const latest = new Map<number, (typeof passes)[number]>();
  for (let tick = 1; tick <= findings.through; tick++) {
    simulation.step();
    lanes.forEach((lane, block) => {
      for (let van = state.front[lane]; van !== NONE; van = state.behind[van]) {
        const position = block * laneCells + state.cell[van] + 0.5;
        let pass = latest.get(van);
        if (pass?.lastSeen !== tick - 1) {
          pass = { van, points: [tick, position], lastSeen: tick };
          passes.push(pass);
          latest.set(van, pass);
        } else if (state.movedTick[van] === tick - 1) {
          const [lastTick, lastPosition] = pass.points.slice(-2);
          if (tick - moveTicks > lastTick) addCorner(pass.points, tick - moveTicks, lastPosition);
          addCorner(pass.points, tick, position);
        }
        pass.lastSeen = tick;
      }
    });
  }
  return passes.map(({ van, points, lastSeen }) => {
    addCorner(points, lastSeen, points[points.length - 1]);
    return { ref: vanRef(van), seat: state.seatOf[van], points };
  });
}

export function timeSpace(replay: GridlockReplay, street: string): TimeSpace {
  const { config } = replay.episode;
  const lanes = LANES.filter((lane) => streetId(lane) === street);
  if (lanes.length === 0) return { length: 0, stops: [], traces: [], bands: [] };
  // Odd lanes run against the order of their ids.
  if (lanes[0] % 2 === 1) lanes.reverse();
  const nodes = [LANE_TAIL[lanes[0]], ...lanes.map((lane) => LANE_HEAD[lane])];
  return {
    length: lanes.length * config.laneCells,
    stops: nodes.map((node, block) => ({ position: block * config.laneCells, label: nodeName(node) })),
    traces: tracesAlong(replay, lanes),
    bands: lanes.flatMap((lane, block) =>
      signalBands(config, lane, (block + 1) * config.laneCells - 1, replay.findings.through),
    ),
  };
}
