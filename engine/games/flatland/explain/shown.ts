import { factSection, listOrNone, section } from "../../../analysis/explaining.ts";
import type { Section } from "../../../core/explainer.ts";
import { joined } from "../../../text/phrases.ts";
import { counted, link, listOf, prose, quote, type Phrase, type Prose } from "../../../text/prose.ts";
import type { SeatView } from "../format/directive.ts";
import { placeRef } from "../refs.ts";
import type { ExplainerContext } from "./context.ts";
import { ticksText } from "../words.ts";

/** A seat's view in words. It may come from the file, so whatever is not a known name is quoted. */
export function shownSections(context: ExplainerContext, view: SeatView): Section[] {
  const word = (text: string, ref = text): Phrase => {
    const place = context.network.places.get(text);
    if (place) return link(placeRef(place), text);
    if (context.thingAt(ref)) return link(ref, text);
    return /^[a-zA-Z_]{1,20}$/.test(text) ? text : quote(text);
  };
  const cell = (point: number[]) => word(`(${point.join()})`, `cell:${point.join()}`);
  const ids = (list: string[]): Prose => listOrNone(list.map((id) => word(id)));

  const heading = (letter: string) => (/^[NESW]$/.test(letter) ? letter : quote(letter));
  const stall = (id: string) => {
    const ticks = view.block_occupancy.find((train) => train.id === id)?.stalled;
    return ticks !== undefined && prose`stalled for ${ticksText(ticks)}`;
  };
  const node = (name: string) =>
    /^@\d+,\d+$/.test(name) ? cell(name.slice(1).split(",").map(Number)) : word(name);

  const ownTrain = (train: SeatView["your_trains"][number]): Prose => {
    const { id, next_decision: decision } = train;
    const late = train.ticks_late > 0 && prose`${ticksText(train.ticks_late)} late`;
    if (train.state === "arrived") return joined("; ", [prose`${word(id)} arrived`, late]);
    return joined("; ", [
      prose`${word(id)} ${word(train.state)}${train.cell ? prose` at ${cell(train.cell)}` : ""}, heading ${heading(train.heading)}, ${ticksText(train.ticks_per_cell)} a cell`,
      stall(id),
      train.earliest_departure !== undefined && prose`may depart at tick ${train.earliest_departure}`,
      prose`due at ${word(train.target)} by tick ${train.scheduled_arrival}`,
      late,
      prose`order ${word(train.order)}${train.order_arg ? prose` ${word(train.order_arg)}` : ""} for ${counted(train.order_age_turns, "turn")}`,
      prose`last result “${word(train.last_order_result)}”`,
      prose`next ${ids(train.route_next)}`,
      decision
        ? prose`next decision at ${node(decision.node)} in ${ticksText(decision.eta_ticks)}`
        : ["no decision ahead"],
      train.malfunction_left > 0 && prose`repaired in ${ticksText(train.malfunction_left)}`,
      train.blocked_ticks_last_turn > 0 &&
        prose`blocked for ${ticksText(train.blocked_ticks_last_turn)} “last turn”`,
    ]);
  };
  const otherTrain = (train: SeatView["block_occupancy"][number]): Prose =>
    joined("; ", [
      prose`${word(train.id)} (${word(train.by)}) ${word(train.state)} at ${cell(train.cell)}, heading ${heading(train.heading)}, ${ticksText(train.ticks_per_cell)} a cell`,
      stall(train.id),
    ]);

  const status = view.network_status;
  const lockedCells = status.deadlock_cells.length > 0 && listOf(status.deadlock_cells.map(cell));
  const others = view.block_occupancy.filter(({ by }) => by !== view.you);
  const calls = view.radio.map(({ from, text }) => prose`${word(from)}: “${quote(text)}”`);
  return [
    ...section("Its trains", view.your_trains.map(ownTrain)),
    ...section("Other trains on the line", others.map(otherTrain)),
    factSection("Network status", {
      Turn: prose`${view.turn} of ${view.of}, with ${ticksText(view.ticks_left)} left`,
      Arrived: prose`${status.arrived}, with ${status.on_time} on time`,
      "Breakdowns so far": status.malfunctions,
      "Flagged as jammed": ids(status.jam),
      "Flagged as deadlocked": joined(", at ", [ids(status.deadlock), lockedCells]),
    }),
    ...section("Radio heard", calls),
  ];
}
