import { memoize, range } from "es-toolkit";
import { storyOf, withHistory } from "../../../analysis/explaining.ts";
import type { Inspection, Explainer, LogEntry } from "../../../core/explainer.ts";
import { SEAT_COUNT } from "../../../core/episode.ts";
import { seatRef, type Ref } from "../../../text/prose.ts";
import { depotRef, districtRef, laneName, laneRef, nodeName, nodeRef, parseRef, vanRef } from "../refs.ts";
import { DISTRICT_NAMES, LANES, NODE_COUNT } from "../rules/city.ts";
import type { GridlockSimulation } from "../rules/simulation.ts";
import type { GridlockReplay } from "../types.ts";
import type { PlayedEvents } from "./played-events.ts";
import { inspectFleet } from "./inspect-fleet.ts";
import { inspectDistrict, inspectLane, inspectNode } from "./inspect-place.ts";
import { inspectVan, vanStory } from "./inspect-van.ts";

export function directory({ episode }: GridlockReplay): ReturnType<Explainer["directory"]> {
  return [
    ...episode.seats.map(({ alias }, seat) => ({ ref: seatRef(seat), label: alias, kind: "Fleet" })),
    ...episode.seats.map(({ alias }, seat) => ({
      ref: depotRef(episode.seatDepots[seat]),
      label: `${alias}'s depot`,
      kind: "Depot",
    })),
    ...DISTRICT_NAMES.map((label, district) => ({ ref: districtRef(district), label, kind: "District" })),
    ...range(SEAT_COUNT * episode.config.fleetSize).map((van) => ({
      ref: vanRef(van),
      label: vanRef(van),
      kind: "Van",
    })),
    ...range(NODE_COUNT).map((node) => ({ ref: nodeRef(node), label: nodeName(node), kind: "Intersection" })),
    ...LANES.map((lane) => ({ ref: laneRef(lane), label: laneName(lane), kind: "Lane" })),
  ];
}

export function inspector(replay: GridlockReplay, played: () => PlayedEvents, log: () => LogEntry[]) {
  const thingAt = (ref: Ref) => parseRef(ref, SEAT_COUNT * replay.episode.config.fleetSize);
  const historyAt = memoize((ref: Ref) => {
    const { kind, id } = thingAt(ref)!;
    if (kind === "van") return vanStory(played().vanEvents[id]);
    // A fleet's deliveries and jams would bury its decisions.
    const isBuried = (entry: LogEntry) => kind === "seat" && /^(deliver|meter|jam)/.test(entry.kind);
    return storyOf(log().filter((entry) => entry.refs.includes(ref) && !isBuried(entry)));
  });

  return ({ state }: GridlockSimulation, ref: Ref): Inspection | null => {
    const thing = thingAt(ref);
    if (!thing) return null;
    const { kind, id } = thing;
    if (kind === "seat" || kind === "depot") {
      const seat = kind === "seat" ? id : state.setup.depots.indexOf(id);
      const sheet = inspectFleet(replay, state, seat, kind === "seat" ? "Fleet" : "Depot");
      return withHistory(sheet, () => historyAt(seatRef(seat)));
    }
    const sheet =
      kind === "van"
        ? inspectVan(replay, state, id, () => played().vanEvents[id])
        : { lane: inspectLane, node: inspectNode, district: inspectDistrict }[kind](replay, state, id);
    return withHistory(sheet, () => historyAt(ref));
  };
}
