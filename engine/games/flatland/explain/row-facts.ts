import { uniq } from "es-toolkit";
import type { RowFacts, Spot } from "../../../core/explainer.ts";
import { SEAT_COUNT, SEATS } from "../../../core/episode.ts";
import { capitalised } from "../../../text/phrases.ts";
import type { Ref } from "../../../text/prose.ts";
import { deadlockCell, type Deadlock } from "../analysis/incidents.ts";
import type { ExplainerContext } from "./context.ts";
import { surroundingLink } from "../words.ts";

export function rowFacts(context: ExplainerContext): RowFacts {
  return {
    lockupSeats: context.deadlocks.map((deadlock) => seatsIn(context, deadlock)),
    worstMoment: context.worstMoment(),
    hotSpots: hotSpots(context),
  };
}

const seatsIn = ({ findings }: ExplainerContext, { units }: Deadlock): number[] =>
  uniq(findings.ledger.filter(({ ref }) => units.includes(ref)).map(({ seat }) => seat));

function hotSpots(context: ExplainerContext): Spot[] {
  const spots = new Map<Ref, Spot & { ticks: number[] }>();
  const spotAt = (cell: number) => {
    const { ref = "", label } = surroundingLink(context.network, cell);
    const bySeat = { weights: [0, 0, 0, 0], ticks: [0, 0, 0, 0] };
    if (!spots.has(ref))
      spots.set(ref, { ref, label: capitalised(label), weight: 0, lockups: 0, tick: 0, ...bySeat });
    return spots.get(ref)!;
  };
  const { blockedAt, firstBlockedAt, stoodAt, firstStoodAt } = context.findings.details;
  const earlier = (known: number, tick: number) => Math.min(known || tick, tick || known);
  blockedAt.forEach((blocked, cell) => {
    const at = cell * SEAT_COUNT;
    if (stoodAt[at] + stoodAt[at + 1] + stoodAt[at + 2] + stoodAt[at + 3] === 0) return;
    const spot = spotAt(cell);
    spot.weight += blocked;
    spot.tick = earlier(spot.tick, firstBlockedAt[cell]);
    for (const seat of SEATS) {
      spot.weights[seat] += stoodAt[at + seat];
      spot.ticks[seat] = earlier(spot.ticks[seat], firstStoodAt[at + seat]);
    }
  });
  // The first listed deadlock at a place is a better moment to look at than the first wait, so it comes last.
  for (const deadlock of context.deadlocks.toReversed()) {
    const spot = spotAt(deadlockCell(deadlock));
    const seats = seatsIn(context, deadlock);
    spot.lockups = (spot.lockupSeats ??= []).push(seats);
    spot.tick = deadlock.startTick;
    for (const seat of seats) spot.ticks[seat] = deadlock.startTick;
  }
  return [...spots.values()].sort((a, b) => b.weight - a.weight);
}
