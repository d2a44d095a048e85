import type { Brief } from "../../analysis/explainer.ts";
import { SEATS } from "../../replay/episode.ts";
import { capitalised } from "../../text/phrases.ts";
import type { Ref } from "../../text/prose.ts";
import { fallbackTurns } from "../episode.ts";
import type { Casebook } from "./casebook.ts";
import { deadlockCell } from "./incidents.ts";
import { surroundingLink } from "./words.ts";

export function brief(casebook: Casebook): Brief {
  return {
    lockups: casebook.deadlocks.length,
    fallbackTurns: SEATS.map(
      (seat) => fallbackTurns(casebook.episode, seat, casebook.lastRecordedTick).length,
    ),
    turns: casebook.turnsRecorded,
    complete: casebook.stop === null,
    worstMoment: casebook.worstMoment(),
    hotSpots: hotSpots(casebook),
  };
}

function hotSpots({ network, findings, deadlocks }: Casebook): Brief["hotSpots"] {
  const spots = new Map<Ref, Brief["hotSpots"][number]>();
  const spotAt = (cell: number, tick: number) => {
    const { ref = "", label } = surroundingLink(network, cell);
    if (!spots.has(ref)) spots.set(ref, { ref, label: capitalised(label), weight: 0, lockups: 0, tick });
    return spots.get(ref)!;
  };
  // The dearest deadlock at a place is the moment to look at, and failing that the first wait.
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
