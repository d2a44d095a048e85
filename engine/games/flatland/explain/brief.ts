import type { Brief } from "../../../core/explainer.ts";
import { SEATS } from "../../../core/episode.ts";
import { capitalised } from "../../../text/phrases.ts";
import type { Ref } from "../../../text/prose.ts";
import { fallbackTurns } from "../episode.ts";
import type { ExplainerContext } from "./context.ts";
import { deadlockCell } from "./incidents.ts";
import { surroundingLink } from "./words.ts";

export function brief(context: ExplainerContext): Brief {
  return {
    lockups: context.deadlocks.length,
    fallbackTurns: SEATS.map((seat) => fallbackTurns(context.episode, seat, context.lastRecordedTick).length),
    turns: context.turnsRecorded,
    complete: context.stop === null,
    worstMoment: context.worstMoment(),
    hotSpots: hotSpots(context),
  };
}

function hotSpots({ network, findings, deadlocks }: ExplainerContext): Brief["hotSpots"] {
  const spots = new Map<Ref, Brief["hotSpots"][number]>();
  const spotAt = (cell: number, tick: number) => {
    const { ref = "", label } = surroundingLink(network, cell);
    if (!spots.has(ref)) spots.set(ref, { ref, label: capitalised(label), weight: 0, lockups: 0, tick });
    return spots.get(ref)!;
  };
  // The first listed deadlock at a place is the moment to look at, and failing that the first wait.
  for (const deadlock of deadlocks) spotAt(deadlockCell(deadlock), deadlock.startTick).lockups++;
  const { blockedAt, firstBlockedAt } = findings.details;
  blockedAt.forEach((ticks, cell) => {
    if (ticks === 0) return;
    const spot = spotAt(cell, firstBlockedAt[cell]);
    spot.weight += ticks;
    if (spot.lockups === 0) spot.tick = Math.min(spot.tick, firstBlockedAt[cell]);
  });
  return [...spots.values()].sort((a, b) => b.weight - a.weight);
}
