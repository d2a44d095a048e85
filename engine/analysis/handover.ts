import type { Episode } from "../core/episode.ts";
import { seatRef } from "../text/prose.ts";
import type { Control } from "../core/experiments.ts";

/** The value of an edit that hands a seat to no baseline. */
export const AS_RECORDED = "recorded";

export function playedByControl({ seats }: Episode, seat: number, baselines: string[]): Control {
  const options = [
    { value: AS_RECORDED, label: "As recorded" },
    ...baselines.map((value) => ({ value, label: `The ${value} baseline` })),
  ];
  return {
    subject: seats[seat].alias,
    label: "Played by",
    ref: seatRef(seat),
    value: AS_RECORDED,
    input: { kind: "choice", options },
  };
}
