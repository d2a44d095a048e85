import type { Series } from "../../../core/findings.ts";
import { SEAT_COUNT } from "../../../core/episode.ts";
import { scoreOf } from "../results.ts";
import { Count, Trains } from "../rules/state.ts";
import { sizeOf } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";

const MOST_SAMPLES = 2048;
const LABELS = { score: "Score", onTime: "On time", arrived: "Arrived", blocked: "Trains blocked" };
const LINE_COUNT = Object.keys(LABELS).length * SEAT_COUNT;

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
    return Object.entries(LABELS).map(([id, label], series) => ({
      id,
      label,
      stride: this.stride,
      lines: Array.from({ length: SEAT_COUNT }, (_, seat) => line(series * SEAT_COUNT + seat)),
    }));
  }

  private sample(): void {
    const { world, samples, capacity } = this;
    const { counts, sets, onTimeBySeat, arrivedBySeat } = world.state;
    const seriesLength = SEAT_COUNT * capacity;
    for (let seat = 0, at = this.count++; seat < SEAT_COUNT; seat++, at += capacity) {
      samples[at] = scoreOf(counts[Count.fleetOnTime], counts[Count.arrivedTotal], onTimeBySeat[seat]);
      samples[at + seriesLength] = onTimeBySeat[seat];
      samples[at + 2 * seriesLength] = arrivedBySeat[seat];
      samples[at + 3 * seriesLength] = sizeOf(sets[Trains.refused] & world.trainsOf(seat));
    }
  }
}
