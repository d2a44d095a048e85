import { union } from "es-toolkit";
import { SEAT_COUNT, SEATS } from "../../../core/episode.ts";
import type { RowFacts, Spot } from "../../../core/explainer.ts";
import { lanesByLoss } from "../analysis/analyser.ts";
import { incidentsOf, type Ring } from "../analysis/incidents.ts";
import { depotRef, laneName, laneRef } from "../refs.ts";
import type { GridlockReplay } from "../types.ts";
import { delays, meteredTicks } from "./delays.ts";

const seatsIn = ({ vansBySeat }: Ring): number[] => SEATS.filter((seat) => vansBySeat[seat] > 0);

export function rowFacts(replay: GridlockReplay): RowFacts {
  const rings = incidentsOf(replay.findings.incidents, "ring");
  const worst = delays(replay).at(0);
  return {
    lockupSeats: rings.map(seatsIn),
    worstMoment: { tick: worst?.tick ?? 0, ref: worst?.ref ?? null },
    hotSpots: [...laneSpots(replay, rings), ...depotSpots(replay)],
  };
}

function laneSpots(replay: GridlockReplay, rings: Ring[]): Spot[] {
  const ringed = rings.flatMap(({ lanes, focus }) => lanes.filter((lane) => laneRef(lane) === focus));
  return union(lanesByLoss(replay.findings.details), ringed).map((lane) => laneSpot(replay, lane, rings));
}

function laneSpot({ findings: { details } }: GridlockReplay, lane: number, rings: Ring[]): Spot {
  const ref = laneRef(lane);
  const here = rings.filter(({ focus }) => focus === ref);
  const spot: Spot = {
    ref,
    label: laneName(lane),
    weight: details.lossByLane[lane],
    lockups: here.length,
    tick: here.at(0)?.startTick ?? details.worstTickByLane[lane],
    weights: SEATS.map((seat) => details.lossByLaneAndSeat[lane * SEAT_COUNT + seat]),
  };
  if (here.length > 0) spot.lockupSeats = here.map(seatsIn);
  return spot;
}

/** A depot is where a seat's own plan holds its vans. */
function depotSpots({ episode, findings, ledger }: GridlockReplay): Spot[] {
  return ledger.flatMap((row) => {
    const { seat } = row;
    const held = meteredTicks(row);
    if (held === 0) return [];
    return {
      ref: depotRef(episode.seatDepots[seat]),
      label: `${episode.seats[seat].alias}'s depot`,
      weight: 0,
      lockups: 0,
      tick: findings.details.mostMetered[seat].turn * episode.turnTicks,
      weights: SEATS.map((other) => (other === seat ? held : 0)),
    };
  });
}
