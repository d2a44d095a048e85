import { cellOf } from "../../rules/grid.ts";
import type { RailTactic } from "../sight.ts";

/** Where two trains meet head on, only one need turn away, and the way round costs the faster one less. */
export const standFirm: RailTactic = {
  id: "stand-firm",
  title: "Wait rather than turn away and be late",
  text:
    "If stalled, its way has spare < 0, and the direct way is clear with spare >= 0, run, unless " +
    "that way's first cell holds a train aimed at it that is slower (or as slow, with a lower id).",
  amend(train, choice) {
    const [direct] = train.ways;
    if (train.stalled === 0 || !train.isMadeLateBy(choice) || !train.isClear(direct)) return;

    const { id, ticks_per_cell } = train.seen;
    const other = train.traffic.at(direct.steps[0]);
    const mustTurn =
      other &&
      train.network.moves[other.position].some((step) => cellOf(step) === cellOf(train.position)) &&
      (other.ticksPerCell === ticks_per_cell ? other.id < id : other.ticksPerCell > ticks_per_cell);
    if (!mustTurn) return direct;
  },
};
