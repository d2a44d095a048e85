import type { Series } from "../../../core/findings.ts";
import { SEAT_COUNT, SEATS } from "../../../core/episode.ts";
import { scoreOf } from "../results.ts";
import { Count, Trains } from "../rules/state.ts";
import { sizeOf } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";

const MOST_SAMPLES = 2048;
const GAUGES: { id: string; label: string; read(world: World, seat: number): number }[] = [
  { id: "onTime", label: "On time", read: ({ state }, seat) => state.onTimeBySeat[seat] },
  { id: "arrived", label: "Arrived", read: ({ state }, seat) => state.arrivedBySeat[seat] },
  {
    id: "blocked",
    label: "Trains blocked",
    read: (world, seat) => sizeOf(world.state.sets[Trains.refused] & world.trainsOf(seat)),
  },
  {
    id: "score",
    label: "Score",
    read: ({ state: { counts, onTimeBySeat } }, seat) =>
      scoreOf(counts[Count.fleetOnTime], counts[Count.arrivedTotal], onTimeBySeat[seat]),
  },
];
const LINE_COUNT = GAUGES.length * SEAT_COUNT;

export const readGauge = (world: World, id: string): number[] =>
  SEATS.map((seat) => GAUGES.find((gauge) => gauge.id === id)!.read(world, seat));

/** Samples each seat's standing as the ticks go by. */
export class SeriesRecorder {
  private readonly stride: number;
  private readonly capacity: number;
  /** By line, then sample. */
  private readonly samples: Int32Array;
  private count = 0;
  private readonly world: World;

  constructor(world: World) {
    this.world = world;
    this.stride = Math.ceil(world.config.maxTicks / MOST_SAMPLES);
    this.capacity = Math.ceil(world.config.maxTicks / this.stride) + 1;
    this.samples = new Int32Array(LINE_COUNT * this.capacity);
  }

  observe(): void {
    if (this.world.tick === this.count * this.stride) this.sample();
  }

  finish(): Series[] {
    if (this.world.tick % this.stride !== 0) this.sample();
    const line = (index: number) =>
      this.samples.subarray(index * this.capacity, index * this.capacity + this.count);
    return GAUGES.map(({ id, label }, series) => ({
      id,
      label,
      stride: this.stride,
      lines: Array.from({ length: SEAT_COUNT }, (_, seat) => line(series * SEAT_COUNT + seat)),
    }));
  }

  private sample(): void {
    const { world, samples, capacity } = this;
    let at = this.count++;
    for (const gauge of GAUGES) {
      for (let seat = 0; seat < SEAT_COUNT; seat++, at += capacity) samples[at] = gauge.read(world, seat);
    }
  }
}
