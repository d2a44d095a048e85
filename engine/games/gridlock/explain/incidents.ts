import { compact, isEqual } from "es-toolkit";
import { describeFallback } from "../../../analysis/fallbacks.ts";
import type { Description } from "../../../core/explainer.ts";
import { sentences, shares } from "../../../text/phrases.ts";
import { counted, link, listOf, prose, tickLink, type Prose } from "../../../text/prose.ts";
import type { GridlockIncident, Spillback, Starved } from "../analysis/incidents.ts";
import type { GridlockEpisode } from "../episode.ts";
import { approachesOf, isNorthSouth, LANE_HEAD, NONE } from "../rules/city.ts";
import type { GridlockReplay } from "../types.ts";
import { whyTurnsWereLost } from "./failures.ts";
import { originText, whereAndWhen } from "./queue.ts";
import { districtLink, laneLink, nodeLink } from "../words.ts";

export function spanText(replay: GridlockReplay, incident: GridlockIncident): Prose {
  const { startTick, endTick, focus } = incident;
  const end = replay.stopsEarly ? "the last verified tick" : "the end";
  return prose`${"returns" in incident ? "on and off " : ""}from ${tickLink(startTick, focus)} to ${endTick === null ? end : tickLink(endTick, focus)}`;
}

export function starvationText({ lane, wantedLane, rivalLane, passedOver, longestWait }: Starved): Prose {
  const order = approachesOf(LANE_HEAD[lane]);
  const servedFirst =
    isNorthSouth(rivalLane) === isNorthSouth(lane) && order.indexOf(rivalLane) < order.indexOf(lane);
  const rival =
    rivalLane === NONE
      ? prose`the depot, which releases before the junction is served`
      : prose`${laneLink(rivalLane)}${servedFirst ? ", which is served first" : ""}`;
  return prose`Its stop line stood for up to ${counted(longestWait, "tick")} at a time, and was refused its exit behind ${counted(passedOver, "van")} that had come in meanwhile. The last entered ${laneLink(wantedLane)} from ${rival}.`;
}

/** Lanes come and go, so each origin is told with when it holds: a lane that is asked then gives the same. */
function spillbackOrigins(
  episode: GridlockEpisode,
  { firstFull, origins, startTick, focus }: Spillback,
): Prose {
  if (origins.length === 1) return originText(episode, firstFull);
  const [atStart, ...later] = origins;
  const others = later.filter((origin) => !isEqual(origin, firstFull)).map(whereAndWhen);
  return sentences(
    originText(episode, firstFull, "The queue of that tick"),
    !isEqual(atStart, firstFull) &&
      prose`The queue of ${tickLink(startTick, focus)} began in ${whereAndWhen(atStart)}.`,
    others.length > 0 && prose`At other ticks it traces back to ${listOf(others, "or")}.`,
  );
}

export function describeIncident(replay: GridlockReplay, incident: GridlockIncident): Description {
  const { episode } = replay;
  const lasted = prose`It lasted ${spanText(replay, incident)}.`;
  switch (incident.kind) {
    case "ring": {
      const { lanes, units, uTurnNode } = incident;
      return {
        title: prose`${lanes.length} full lanes lock at ${laneLink(lanes[0])}`,
        details: compact([
          prose`${listOf(lanes.map(laneLink))} were all full, and their stop-line vans, ${listOf(units.map((unit) => link(unit)))}, each needed the next lane of the ring.`,
          uTurnNode !== NONE &&
            prose`A van delivering at ${nodeLink(uTurnNode)} wanted to go home by a U-turn.`,
          prose`Vans in the ring: ${shares(episode, incident.vansBySeat)}.`,
          originText(episode, incident.firstFull),
          lasted,
        ]),
      };
    }
    case "spillback": {
      const { rootLane, lanes, peakTick } = incident;
      return {
        title: prose`Spillback of ${lanes.length} lanes behind ${laneLink(rootLane)}`,
        details: [
          prose`It was largest at ${tickLink(peakTick, incident.focus)}. Vans in it then: ${shares(episode, incident.vansBySeat)}.`,
          spillbackOrigins(episode, incident),
          lasted,
        ],
      };
    }
    case "starved":
      return {
        title: prose`Starvation at ${laneLink(incident.lane)}`,
        details: [starvationText(incident), lasted],
      };
    case "gridlock":
      return {
        title: prose`Gridlock in ${districtLink(incident.district)}`,
        details: [
          prose`It began with ${listOf(incident.lanes.map(laneLink))} full. Vans in them: ${shares(episode, incident.vansBySeat)}.`,
          prose`It lasted ${spanText(replay, incident)}, and the game raised ${counted(incident.events, "gridlock event")}.`,
        ],
      };
    case "jam": {
      const { mostVans, peakTick, focus, events } = incident;
      const again = events > 1 ? `, and was flagged ${counted(events, "time")}` : "";
      return {
        title: prose`Jam on ${laneLink(incident.lane)}`,
        details: [
          prose`It reached ${counted(mostVans, "van")} at ${tickLink(peakTick, focus)}${again}.`,
          lasted,
        ],
      };
    }
    case "fallback":
      return describeFallback(replay, incident, "dispatcher", (turns) =>
        whyTurnsWereLost(episode, incident.seat, turns),
      );
  }
}
