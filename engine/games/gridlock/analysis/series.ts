import type { Findings, Series } from "../../../core/findings.ts";
import { SEAT_COUNT } from "../../../core/episode.ts";
import { KEYFRAME_TICKS } from "../rules/config.ts";
import { vansWithReason } from "../rules/notes.ts";
import { fullLaneCount } from "../rules/queries.ts";
import { HELD_BY_CAP, HELD_BY_SPREAD, MOVING } from "../rules/reasons.ts";
import type { State } from "../rules/state.ts";

const MOST_SAMPLES = 2000;
const SHORTEST_LULL_TICKS = 96;

const GAUGES: { id: string; label: string; lines: number; read(state: State, seat: number): number }[] = [
  { id: "delivered", label: "Deliveries", lines: SEAT_COUNT, read: (state, seat) => state.delivered[seat] },
  { id: "backlog", label: "Backlog", lines: SEAT_COUNT, read: (state, seat) => state.backlog[seat] },
  { id: "on-road", label: "Vans on the road", lines: SEAT_COUNT, read: (state, seat) => state.onRoad[seat] },
  {
    id: "held",
    label: "Vans held by the plan",
    lines: SEAT_COUNT,
    read: (state, seat) =>
      vansWithReason(state, seat, HELD_BY_CAP) + vansWithReason(state, seat, HELD_BY_SPREAD),
  },
  { id: "jam-index", label: "Jam index", lines: 1, read: (state) => state.jamIndex[0] },
  { id: "full-lanes", label: "Full lanes", lines: 1, read: fullLaneCount },
];

export function readGauge(state: State, id: string): number[] {
  const gauge = GAUGES.find((one) => one.id === id)!;
  return Array.from({ length: gauge.lines }, (_, seat) => gauge.read(state, seat));
}

/** Samples the charts' series, and notes the lulls, in which no van moves at all. */
export class Sampler {
  nextTick = 0;
  private readonly state: State;
  private readonly stride: number;
  private readonly series: Series[];
  private readonly lulls: Findings["lulls"] = [];
  private samples = 0;

  constructor(state: State, tickCount: number) {
    this.state = state;
    const stride = (this.stride =
      KEYFRAME_TICKS * Math.max(1, Math.ceil(tickCount / KEYFRAME_TICKS / MOST_SAMPLES)));
    const length = Math.ceil(tickCount / stride) + 1;
    this.series = GAUGES.map(({ id, label, lines }) => {
      return { id, label, stride, lines: Array.from({ length: lines }, () => new Int32Array(length)) };
    });
  }

  sample(): void {
    const { state, samples } = this;
    for (let gauge = 0; gauge < GAUGES.length; gauge++) {
      const { lines } = this.series[gauge];
      for (let seat = 0; seat < lines.length; seat++) lines[seat][samples] = GAUGES[gauge].read(state, seat);
    }
    const startTick = this.nextTick - this.stride;
    if (startTick >= 0 && this.nothingMovedSince(startTick)) {
      const last = this.lulls.at(-1);
      if (last?.endTick === startTick) last.endTick = state.tick[0];
      else this.lulls.push({ startTick, endTick: state.tick[0] });
    }
    this.samples++;
    this.nextTick += this.stride;
  }

  finish(): Pick<Findings, "series" | "lulls"> {
    if (this.state.tick[0] > this.nextTick - this.stride) this.sample();
    return {
      series: this.series.map((series) => ({
        ...series,
        lines: series.lines.map((line) => line.slice(0, this.samples)),
      })),
      lulls: this.lulls.filter(({ startTick, endTick }) => endTick - startTick >= SHORTEST_LULL_TICKS),
    };
  }

  private nothingMovedSince(tick: number): boolean {
    for (let seat = 0; seat < SEAT_COUNT; seat++)
      if (vansWithReason(this.state, seat, MOVING) > 0) return false;
    return this.state.movedTick.every((moved) => moved < tick || moved === 0);
  }
}
