import type { Decided } from "../../../core/explainer.ts";
import { seatRef } from "../../../text/prose.ts";
import type { GridlockEpisode } from "../episode.ts";
import { LEVERS } from "../rules/plan.ts";
import { LEVER_LABELS, leverText, leverValue } from "../words.ts";

export function* decisionsByTurn({ plans, seats }: GridlockEpisode): Generator<Decided[], undefined> {
  for (const turn of plans) {
    yield seats.flatMap(({ alias }, seat) =>
      LEVERS.map((lever) => ({
        seat,
        ref: seatRef(seat),
        label: `${alias}'s ${LEVER_LABELS[lever].toLowerCase()}`,
        subject: `${alias}.${lever}`,
        value: leverText(turn[seat], lever),
        words: leverValue(turn[seat], lever),
      })),
    );
  }
}
