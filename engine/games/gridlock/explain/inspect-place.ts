import { compact, sum } from "es-toolkit";
import {
  factSection,
  listOrNone,
  overTheEpisode,
  section,
  type Sheet,
} from "../../../analysis/explaining.ts";
import { seatLink, shares } from "../../../text/phrases.ts";
import { counted, listOf, prose, tickLink, type Prose } from "../../../text/prose.ts";
import { laneNeededBy } from "../analysis/spillback.ts";
import { laneName, laneRef, nodeName } from "../refs.ts";
import {
  approachesOf,
  DISTRICT_NAMES,
  districtOf,
  HEADINGS,
  LANE_DISTRICT,
  LANE_HEAD,
  LANE_HEADING,
  LANE_TAIL,
  laneClass,
  lanesOfDistrict,
  NONE,
} from "../rules/city.ts";
import { isFull, vansInDistrict } from "../rules/queries.ts";
import type { State } from "../rules/state.ts";
import { fullLanesOf, isGridlocked } from "../rules/statistics.ts";
import { fleetShares, nextLane, stopLineVan, vansIn } from "../rules/vans.ts";
import type { GridlockReplay } from "../types.ts";
import { spillbackWhy } from "./spillback-why.ts";
import { signalWords, whyOf } from "./why.ts";
import { districtLink, laneLink, nodeLink, seatList, vanLink, vanTicks } from "../words.ts";

function feeders(state: State, lane: number): Prose[] {
  return approachesOf(LANE_TAIL[lane]).flatMap((feeder) => {
    const bound = vansIn(state, feeder).filter((van) => nextLane(state, van) === lane);
    if (bound.length === 0) return [];
    return [
      prose`${laneLink(feeder)} has ${counted(bound.length, "van")} bound for it, led by ${vanLink(bound[0])}.`,
    ];
  });
}

export function inspectLane(replay: GridlockReplay, state: State, lane: number): Sheet {
  const van = stopLineVan(state, lane);
  const needed = van === NONE ? NONE : laneNeededBy(state, van);
  const isJammed = state.jamTick[lane] !== NONE;
  const condition = isFull(state, lane) ? "Full: " : isJammed ? "Jammed: " : "";
  const { lossByLane, worstTickByLane } = replay.findings.details;
  const why = spillbackWhy(replay, state, { kind: "lane", id: lane }, [lane]);
  // A lane that only waits behind a spillback has that van's why for its own.
  const atStopLine = van === NONE || (why && !isFull(state, lane)) ? null : whyOf(replay, state, van);
  const heading = needed === NONE ? "about to dock" : prose`for ${laneLink(needed)}`;
  const now = factSection("Now", {
    Road: prose`${HEADINGS[LANE_HEADING[lane]]}bound ${laneClass(lane)} to ${nodeLink(LANE_HEAD[lane])}, in ${districtLink(LANE_DISTRICT[lane])}`,
    Signal: signalWords(state, lane),
    Vans: shares(replay.episode, fleetShares(state, [lane])),
    "Stop line": van === NONE ? "empty" : prose`${vanLink(van)}, ${heading}`,
  });
  const worst = worstTickByLane[lane];
  const longest = worst > 0 ? prose` Its own queue was longest at ${tickLink(worst, laneRef(lane))}.` : "";
  return {
    seat: null,
    why,
    title: laneName(lane),
    kind: "Lane",
    status: prose`${condition}${state.occupancy[lane]} of ${state.config.laneCells} cells taken`,
    trouble: condition !== "",
    sections: [
      now,
      ...section("At the stop line", atStopLine ? compact([...atStopLine.steps, atStopLine.conclusion]) : []),
      ...section("Fed by", feeders(state, lane)),
      ...overTheEpisode(
        lossByLane[lane] > 0
          ? [prose`Queues whose head was here took ${vanTicks(lossByLane[lane])}.${longest}`]
          : [],
      ),
    ],
  };
}

export function inspectNode(replay: GridlockReplay, state: State, node: number): Sheet {
  const { episode } = replay;
  const approaches = approachesOf(node);
  const owner = state.homes.indexOf(node);
  const bound = [...state.target.keys()].filter((van) => state.carrying[van] && state.target[van] === node);
  const now = factSection("Now", {
    District: districtLink(districtOf(node)),
    "Depot of": owner >= 0 && seatLink(episode, owner),
    "Parcels on the way": bound.length > 0 && listOf(bound.map(vanLink)),
  });
  const lines = approaches.map(
    (lane) =>
      prose`${laneLink(lane)}: ${counted(state.occupancy[lane], "van")}, ${signalWords(state, lane)}.`,
  );
  return {
    seat: null,
    why: spillbackWhy(replay, state, { kind: "node", id: node }, approaches),
    title: nodeName(node),
    kind: "Intersection",
    status: prose`${counted(sum(approaches.map((lane) => state.occupancy[lane])), "van")} approaching`,
    trouble: approaches.some((lane) => isFull(state, lane)),
    sections: [now, ...section("Approaches, in the order served", lines)],
  };
}

export function inspectDistrict(replay: GridlockReplay, state: State, district: number): Sheet {
  const { episode } = replay;
  const lanes = lanesOfDistrict(district);
  const isLocked = isGridlocked(state, district);
  const seatsWith = (lever: "corridor" | "avoid"): Prose => {
    const seats = [...state.plans.keys()].filter((seat) => state.plans[seat][lever] === district);
    return seats.length > 0 ? seatList(episode, seats) : ["nobody"];
  };
  const now = factSection("Now", {
    Heat: prose`${state.heat[district]} of 9, as last published`,
    Vans: shares(episode, fleetShares(state, lanes)),
    "Full lanes": listOrNone(fullLanesOf(state, district).map(laneLink)),
    "Corridor for": seatsWith("corridor"),
    "Avoided by": seatsWith("avoid"),
  });
  return {
    seat: null,
    why: spillbackWhy(replay, state, { kind: "district", id: district }, lanes),
    title: DISTRICT_NAMES[district],
    kind: "District",
    status: prose`${isLocked ? "Gridlocked: " : ""}${counted(vansInDistrict(state, district), "van")} on ${lanes.length} lanes`,
    trouble: isLocked,
    sections: [now],
  };
}
