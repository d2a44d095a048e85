import { sumBy } from "es-toolkit";
import { lazySection, section, type Facts, type Sheet } from "../../../analysis/explaining.ts";
import type { Section } from "../../../core/explainer.ts";
import { capitalised, listText } from "../../../text/phrases.ts";
import { counted, link, listOf, prose, tickLink, type Prose } from "../../../text/prose.ts";
import type { Knot } from "../analysis/knots.ts";
import { cellRef } from "../refs.ts";
import { cellOf, NONE } from "../rules/grid.ts";
import type { Network, Place } from "../rules/network.ts";
import { Reason, Trains } from "../rules/state.ts";
import type { Edge } from "../rules/track.ts";
import { has, membersOf, trainId, trainIds } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import type { ExplainerContext } from "./context.ts";
import { trainStatus } from "./inspect-train.ts";
import {
  COMPASS,
  nodeName,
  placeLabel,
  placeLink,
  pointText,
  sectionLink,
  surroundingLink,
  ticksText,
  trainLink,
  trainList,
} from "../words.ts";

/** A moment of an episode, with the knot already found. */
export interface TickContext {
  context: ExplainerContext;
  world: World;
  knot: Knot;
}

export function inspectSection(now: TickContext, edge: Edge): Sheet {
  const { network, state } = now.world;
  const end = (cell: number) => ({ ...surroundingLink(network, cell), label: nodeName(network, cell) });
  const [forward, backward] = state.flows.subarray(2 * edge.id);
  const held = [
    ...(forward ? [prose`${trainList(trainIds(forward))} towards ${end(edge.b)}`] : []),
    ...(backward ? [prose`${trainList(trainIds(backward))} towards ${end(edge.a)}`] : []),
  ];
  const track =
    edge.way === null
      ? "single, for one direction at a time"
      : prose`one way, towards ${end(edge.way === "forward" ? edge.b : edge.a)}`;
  const sheet = inspectStretch(now, edge.cells, {
    Between: prose`${end(edge.a)} and ${end(edge.b)}`,
    Track: edge.cells.length > 0 ? track : "two switches back to back, with no interlock",
    Length: counted(edge.cells.length, "cell"),
  });
  return {
    ...sheet,
    title: capitalised(sectionLink(network, edge.id).label),
    kind: network.sidings.has(edge.id) ? "Siding" : "Section",
    status: held.length > 0 ? prose`Held by ${listOf(held, "and by")}` : sheet.status,
    trouble: sheet.trouble || hasHeadOn(now.world, edge),
  };
}

/** A train can depart with its back to another, so two directions in one section need not meet. */
function hasHeadOn({ state: { flows, occupant } }: World, { id, cells }: Edge): boolean {
  const going = (flow: number) => (cell: number) =>
    occupant[cell] !== NONE && has(flows[flow], occupant[cell]);
  const firstForward = cells.findIndex(going(2 * id));
  return firstForward >= 0 && firstForward < cells.findLastIndex(going(2 * id + 1));
}

export function inspectCell(now: TickContext, cell: number): Sheet {
  const { network } = now.world;
  const places = [...network.places.values()].filter(({ cells }) => cells.includes(cell)).map(placeLink);
  const edge = network.edgeAt[cell];
  const parts = edge === NONE || network.sidings.has(edge) ? places : [...places, sectionLink(network, edge)];
  const facts = { Track: tileWords(network, cell), "Part of": parts.length > 0 && listOf(parts) };
  return { ...inspectStretch(now, [cell], facts), title: pointText(cell), kind: "Cell" };
}

export function inspectPlace(now: TickContext, place: Place): Sheet {
  const { world } = now;
  const { kind, name, cells } = place;
  const heading = { title: capitalised(placeLabel(place)), kind: capitalised(kind) };
  const edge = world.network.edgeAt[cells[0]];
  if (kind === "siding" && edge !== NONE) return inspectSection(now, world.network.edges[edge]);
  const at = listOf(cells.map((cell) => link(cellRef(cell), pointText(cell))));
  if (kind !== "station")
    return {
      ...inspectStretch(now, cells, { At: at, Track: tileWords(world.network, cells[0]) }),
      ...heading,
    };
  const sheet = inspectStretch(now, cells, { Platforms: at });
  const trainsWith = (end: "origin" | "target") =>
    [...world.trains.keys()].filter((train) => world.trains[train][end] === name);
  sheet.sections.push(
    ...trainSection(now, "Starting here", trainsWith("origin")),
    ...trainSection(now, "Bound here", trainsWith("target")),
  );
  return { ...sheet, ...heading };
}

/** Nothing, if there are no trains to list. */
export function trainSection({ world, knot }: TickContext, title: string, trains: number[]): Section[] {
  const lines = trains.map((train) => prose`${trainLink(train)}: ${trainStatus(world, knot, train)}`);
  return section(title, lines);
}

/** What any set of cells can say: who is on it, whom it refuses, and how long trains have stood blocked on it. */
function inspectStretch(now: TickContext, cells: number[], facts: Facts): Omit<Sheet, "title" | "kind"> {
  const { state } = now.world;
  const present = cells.map((cell) => state.occupant[cell]).filter((train) => train !== NONE);
  const refused = membersOf(state.sets[Trains.refused]).filter(
    (train) => cells.includes(cellOf(state.wanted[train])) && !present.includes(train),
  );
  const refusals = refused.map((train) => {
    const why =
      state.reason[train] === Reason.interlock ? "was coming the other way" : "was in the cell it wants";
    return prose`${trainLink(train)}, for ${ticksText(state.stalledTicks[train])}: ${trainLink(state.blocker[train])} ${why}.`;
  });
  return {
    seat: null,
    status: present.length > 0 ? prose`Occupied by ${trainList(present.map(trainId))}` : ["Clear"],
    trouble: refused.length > 0 || present.some((train) => has(now.knot.trains, train)),
    why: null,
    sections: [
      lazySection("Layout", () => ({ ...facts, "Blocked here": blockedWords(now, cells) })),
      ...trainSection(now, "Here now", present),
      ...section("Refusing", refusals),
    ],
  };
}

function blockedWords({ context, world }: TickContext, cells: number[]): Prose {
  const { blockedAt, firstBlockedAt } = context.ledger.at(world.tick);
  const troubled = cells.filter((cell) => blockedAt[cell] > 0);
  if (troubled.length === 0) return ["never so far"];
  const ticks = sumBy(troubled, (cell) => blockedAt[cell]);
  const first = Math.min(...troubled.map((cell) => firstBlockedAt[cell]));
  return prose`${ticksText(ticks)} so far, from ${tickLink(first)}`;
}

function tileWords({ ends, crossing }: Network, cell: number): string {
  if (cell === crossing) return "a flat crossing, where no train can turn";
  if (ends[cell].length === 1) return "a dead end, where trains reverse";
  const directions = listText(ends[cell].map((end) => COMPASS[end]));
  return `${ends[cell].length > 2 ? "a switch" : "plain track"} joining ${directions}`;
}
