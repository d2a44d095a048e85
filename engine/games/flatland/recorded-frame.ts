import { SEATS } from "../../core/episode.ts";
import { tickOfTurn, type FlatlandEpisode } from "./episode.ts";
import { bodyOf, type Directive, type SeatView } from "./format/directive.ts";
import { scoreboardOf } from "./results.ts";
import { ownerOf } from "./rules/config.ts";
import { cellAt, HEADING_LETTERS } from "./rules/grid.ts";
import { networkNamed } from "./rules/network.ts";
import { STATUS_NAMES } from "./rules/state.ts";
import { trainIndex } from "./rules/trains.ts";
import type { FlatlandFrame } from "./types.ts";

/** Playback asks at every tick, and the answer changes once a turn. */
const frames = new WeakMap<Directive, FlatlandFrame | null>();

/** Where the seats' views put the trains, at the latest turn that has one. */
export function recordedFrame(episode: FlatlandEpisode, tick: number): FlatlandFrame | null {
  const { directives } = episode;
  for (let index = directives.length - 1; index >= 0; index--) {
    const directive = directives[index];
    if (tickOfTurn(episode, directive.turn) > tick) continue;
    if (!frames.has(directive)) frames.set(directive, frameOf(episode, directive));
    const frame = frames.get(directive);
    if (frame) return frame;
  }
  return null;
}

function frameOf(episode: FlatlandEpisode, directive: Directive): FlatlandFrame | null {
  const { view } = bodyOf(directive);
  if (!view) return null;
  const { config } = episode;
  const { ends } = networkNamed(episode.map);
  const trains = view.block_occupancy.map((entry) => ({
    train: trainIndex(entry.id),
    seat: ownerOf(config, trainIndex(entry.id)),
    cell: cellAt(...entry.cell),
    heading: HEADING_LETTERS.findIndex((letter) => letter === entry.heading),
    ticksPerCell: entry.ticks_per_cell,
    status: STATUS_NAMES.indexOf(entry.state),
    stalledTicks: entry.stalled ?? 0,
  }));
  const drawable = ({ train, seat, cell, heading, status }: (typeof trains)[number]) =>
    Number.isInteger(train) && seat in SEATS && cell in ends && heading >= 0 && status >= 0;

  const views = SEATS.map((seat) => {
    const own = episode.directives.find((other) => other.turn === directive.turn && other.seat === seat);
    return own && bodyOf(own).view;
  });
  const { on_time: fleetOnTime, arrived: arrivedTotal } = view.network_status;
  return {
    tick: tickOfTurn(episode, directive.turn),
    trains: trains.filter(drawable),
    scoreboard: views.every((own) => own !== undefined)
      ? scoreboardOf({ onTimeBySeat: views.map(ownOnTime), fleetOnTime, arrivedTotal }, config)
      : null,
  };
}

const ownOnTime = ({ your_trains }: SeatView): number =>
  your_trains.filter(({ state, ticks_late }) => state === "arrived" && ticks_late === 0).length;
