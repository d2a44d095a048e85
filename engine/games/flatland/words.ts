import { seatLink, shortList, turnLinker } from "../../text/phrases.ts";
import { counted, link, listOf, prose, quote, type Link, type Prose } from "../../text/prose.ts";
import { cellRef, placeRef, sectionRef, surroundingRef } from "./refs.ts";
import { ALIASES, FIRST_TURN } from "./rules/config.ts";
import { NONE, pointOf } from "./rules/grid.ts";
import type { Network, Place } from "./rules/network.ts";
import { Verb, type Order } from "./rules/orders.ts";
import { trainId } from "./rules/trains.ts";

export const COMPASS = ["north", "east", "south", "west"];

/** More names than this in one sentence are counted instead. */
const MOST_NAMED = 8;

/** Every episode calls its seats the same. */
const DISPATCHERS = { seats: ALIASES.map((alias) => ({ alias })) };

export const trainLink = (train: number): Link => link(trainId(train));
export const dispatcherLink = (seat: number): Link => seatLink(DISPATCHERS, seat);
/** "Alpha's", or "Alpha's and Gamma's". */
export const dispatchersOwn = (seats: number | number[]): Prose =>
  listOf([seats].flat().map((seat) => prose`${dispatcherLink(seat)}'s`));
export const ticksText = (ticks: number): string => counted(ticks, "tick");

/** "T01, T02 and T03", from ids. */
export const trainList = (ids: string[]): Prose =>
  shortList(
    ids.map((id) => link(id)),
    MOST_NAMED,
    MOST_NAMED - 2,
  );

export const pointText = (cell: number): string => `(${pointOf(cell).join()})`;

export const placeLabel = ({ kind, name }: Place): string => (kind === "junction" ? name : `${kind} ${name}`);
export const placeLink = (place: Place): Link => link(placeRef(place), placeLabel(place));
export const stationLink = (network: Network, name: string): Link => placeLink(network.places.get(name)!);

/** The station, junction or siding that a cell is part of, if any. */
export const placeNameAt = ({ labels, sidings, edgeAt }: Network, cell: number): string | undefined =>
  labels.get(cell) ?? sidings.get(edgeAt[cell]);

/** A node's name, or else its coordinates. */
export function nodeName({ places }: Network, cell: number): string {
  const named = [...places.values()].find(({ kind, cells }) => kind !== "station" && cells.includes(cell));
  return named?.name ?? pointText(cell);
}

/** "J2–J6" for single track, "J1→J2" for one way. */
export function sectionName(network: Network, id: number): string {
  const { a, b, way } = network.edges[id];
  const ends = [nodeName(network, a), nodeName(network, b)];
  return way === null ? ends.join("–") : (way === "forward" ? ends : ends.reverse()).join("→");
}

export function sectionLink(network: Network, id: number): Link {
  const siding = network.sidings.get(id);
  return link(sectionRef(id), siding ? `siding ${siding}` : `section ${sectionName(network, id)}`);
}

/** The section, junction or switch that a cell is part of. */
export function surroundingLink(network: Network, cell: number): Link {
  if (network.edgeAt[cell] !== NONE) return sectionLink(network, network.edgeAt[cell]);
  const name = nodeName(network, cell);
  const kind = cell === network.crossing ? "crossing" : "switch";
  return link(surroundingRef(network, cell), name === pointText(cell) ? `${kind} ${name}` : name);
}

/** "at J6", "in section J2–J6". */
export const within = (network: Network, cell: number): Prose =>
  prose`${network.edgeAt[cell] === NONE ? "at" : "in"} ${surroundingLink(network, cell)}`;

/** "at J6", "at station G", "at (9,4) in section J2–J6". */
export function whereabouts(network: Network, cell: number): Prose {
  const place = network.places.get(network.labels.get(cell) ?? "");
  if (place?.kind === "station") return prose`at ${link(cellRef(cell), placeLabel(place))}`;
  if (network.edgeAt[cell] === NONE) return prose`at ${surroundingLink(network, cell)}`;
  return prose`at ${link(cellRef(cell), pointText(cell))} in ${surroundingLink(network, cell)}`;
}

/** "run", "hold", "park in S2", "route via D". */
export function orderWords(network: Network, { verb, arg }: Order): Prose {
  if (verb === Verb.run || verb === Verb.hold) return [verb === Verb.run ? "run" : "hold"];
  const place = network.places.get(arg);
  const name = place ? [link(placeRef(place), arg)] : prose`“${quote(arg)}”`;
  return prose`${verb === Verb.siding ? "park in" : "route via"} ${name}`;
}

export const turnLink = turnLinker(FIRST_TURN);

export const punctuality = (ticksLate: number): string =>
  ticksLate > 0 ? `${ticksText(ticksLate)} late` : "on time";
