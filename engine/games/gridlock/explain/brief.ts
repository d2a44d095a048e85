import type { Brief } from "../../../core/explainer.ts";
import { incidentsOf } from "../analysis/incidents.ts";
import { laneName, laneRef } from "../refs.ts";
import { turnsFrom } from "../results.ts";
import type { GridlockReplay } from "../types.ts";
import { causesOf, lanesByLoss } from "./causes.ts";

const MOST_HOT_SPOTS = 12;

export function brief(replay: GridlockReplay): Brief {
  const { episode, findings } = replay;
  const { lossByLane, worstTickByLane } = findings.details;
  const rings = incidentsOf(findings.incidents, "ring");
  const worst = causesOf(replay).find(({ ref }) => ref !== null);
  return {
    lockups: incidentsOf(findings.incidents, "gridlock").length || rings.length,
    fallbackTurns: turnsFrom(episode, "fallback"),
    turns: episode.plans.length,
    complete: episode.ending.reason === "complete",
    worstMoment: { tick: worst?.tick ?? 0, ref: worst?.ref ?? null },
    hotSpots: lanesByLoss(replay)
      .slice(0, MOST_HOT_SPOTS)
      .map((lane) => {
        const here = rings.filter(({ focus }) => focus === laneRef(lane));
        const tick = here.at(0)?.startTick ?? worstTickByLane[lane];
        return {
          ref: laneRef(lane),
          label: laneName(lane),
          weight: lossByLane[lane],
          lockups: here.length,
          tick,
        };
      }),
  };
}
