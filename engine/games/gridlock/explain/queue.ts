/** The story of a spillback. A van, a place, the board and the command are all told this one. */
import { maxBy, sum } from "es-toolkit";
import { SEATS } from "../../../core/episode.ts";
import type { Queue, QueuePlace, Why } from "../../../core/explainer.ts";
import { isLive } from "../../../core/findings.ts";
import { memoizeWeakly } from "../../../core/memoize.ts";
import { agreeing, seatLink } from "../../../text/phrases.ts";
import { counted, prose, tickLink, type Prose } from "../../../text/prose.ts";
import { chainOf } from "../analysis/chain.ts";
import { incidentsOf } from "../analysis/incidents.ts";
import { inFillingOrder, type Filling } from "../analysis/spells.ts";
import { spillbackTrees, type SpillbackTree } from "../analysis/spillback.ts";
import type { GridlockEpisode } from "../episode.ts";
import { laneName, laneRef, type Thing } from "../refs.ts";
import { approachesOf, LANES, lanesOfDistrict, NONE } from "../rules/city.ts";
import { hasJustShifted } from "../rules/queries.ts";
import { GridlockSimulation } from "../rules/simulation.ts";
import type { State } from "../rules/state.ts";
import { fleetShares } from "../rules/vans.ts";
import type { GridlockReplay } from "../types.ts";
import { laneLink, seatList } from "../words.ts";

/** One full lane alone has spilled back into nothing. */
export const spillbacksIn = (state: State): SpillbackTree[] =>
  spillbackTrees({ state }).filter(({ lanes }) => lanes.length > 1);

/** The spillback that a van or a lane is in or waits behind, or that has most of a larger place's lanes. */
export function spillbackOf(state: State, { kind, id }: Thing): SpillbackTree | undefined {
  const trees = spillbacksIn(state);
  const holding = (lane: number) => trees.find(({ lanes }) => lanes.includes(lane));
  const reachedBy = (van: number) =>
    chainOf(state, van)
      .vans.map((member) => holding(state.lane[member]))
      .find(Boolean);
  const withMostOf = (place: number[]) =>
    maxBy(
      place.flatMap((lane) => holding(lane) ?? []),
      ({ lanes }) => lanes.filter((lane) => place.includes(lane)).length,
    );
  if (kind === "van") return reachedBy(id);
  if (kind === "lane")
    return holding(id) ?? (state.front[id] === NONE ? undefined : reachedBy(state.front[id]));
  if (kind === "node") return withMostOf(approachesOf(id));
  return kind === "district" ? withMostOf(lanesOfDistrict(id)) : undefined;
}

/** "9 of its 14 vans were Germanium's". */
function whoseVans(episode: GridlockEpisode, { vansBySeat }: Filling): Prose {
  const [all, most] = [sum(vansBySeat), Math.max(...vansBySeat)];
  const seats = SEATS.filter((seat) => vansBySeat[seat] === most);
  if (seats.length > 1) return prose`${seatList(episode, seats)} each had ${most} of its ${all} vans`;
  const share = most === all ? `all ${all} of its vans` : `${most} of its ${counted(all, "van")}`;
  return prose`${share} ${agreeing(most, "was", "were")} ${seatLink(episode, seats[0])}'s`;
}

export const whereAndWhen = ({ lane, tick }: Filling): Prose =>
  prose`${laneLink(lane)} at ${tickLink(tick, laneRef(lane))}`;

export const originText = (episode: GridlockEpisode, first: Filling, queue = "The queue"): Prose =>
  prose`${queue} began in ${whereAndWhen(first)}: ${whoseVans(episode, first)}.`;

/** Null for a thing in no spillback, and past a failed check. */
export function queueOf(replay: GridlockReplay, state: State, thing: Thing): Queue | null {
  const { episode, findings } = replay;
  const tick = state.tick[0];
  const tree = tick <= findings.through && spillbackOf(state, thing);
  if (!tree) return null;
  const fillings = inFillingOrder(findings.details.fillings, tree.lanes, tick);
  const growing = incidentsOf(findings.incidents, "spillback").find(
    (incident) =>
      incident.rootLane === tree.root &&
      isLive(incident, tick) &&
      incident.lanes.length > tree.lanes.length &&
      incident.peakTick > tick,
  );
  return {
    tick,
    ref: laneRef(tree.root),
    origin: originText(episode, fillings[0]),
    placeNoun: "lane",
    capacity: state.config.laneCells,
    places: fillings.map((filling) => ({
      ref: laneRef(filling.lane),
      label: laneName(filling.lane),
      startTick: filling.tick,
      unitsBySeat: filling.vansBySeat,
      history: () => laneHistories(replay)[filling.lane],
    })),
    peak: growing ? { tick: growing.peakTick, size: growing.lanes.length } : null,
  };
}

/** What a queue adds to a why: whatever else holds a thing up, it began where the queue did. */
export function queueWhy(replay: GridlockReplay, state: State, thing: Thing): Partial<Why> {
  const queue = queueOf(replay, state, thing);
  return queue ? { queue, began: { tick: queue.places[0].startTick, ref: queue.places[0].ref } } : {};
}

type LaneHistory = ReturnType<QueuePlace["history"]>;

/** By lane. It takes another play of the episode, so it waits until a strip is drawn. */
const laneHistories = memoizeWeakly(historiesOf);

function historiesOf({ episode, findings }: GridlockReplay): LaneHistory[] {
  const simulation = new GridlockSimulation(episode);
  const { state } = simulation;
  const histories = LANES.map((): LaneHistory => []);
  const everFull = LANES.filter((lane) => findings.details.fillings[lane].length > 0);
  const [fronts, backs] = [state.front.slice(), state.back.slice()];
  for (let tick = 1; tick <= findings.through; tick++) {
    simulation.step();
    if (!hasJustShifted(state)) continue;
    for (const lane of everFull) {
      if (fronts[lane] !== state.front[lane] || backs[lane] !== state.back[lane])
        histories[lane].push({ tick, unitsBySeat: fleetShares(state, [lane]) });
    }
    fronts.set(state.front);
    backs.set(state.back);
  }
  return histories;
}
