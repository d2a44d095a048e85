import type { Section } from "../../../core/explainer.ts";
import { joined } from "../../../text/phrases.ts";
import { link, listOf, prose, quote, type Phrase, type Prose } from "../../../text/prose.ts";
import type { SeatView } from "../format/directive.ts";
import { parseRef, placeRef } from "../refs.ts";
import type { ExplainerContext } from "./context.ts";
import { ticksText } from "./words.ts";

/** A seat's view in words. It may come from the file, so whatever is not a known name is quoted. */
export function shownSections({ network, end }: ExplainerContext, view: SeatView): Section[] {
  const word = (text: string, ref = text): Phrase => {
    const place = network.places.get(text);
    if (place) return link(placeRef(place), text);
    if (parseRef(ref, network, end.trains.length)) return link(ref, text);
    return /^[a-zA-Z_]{1,20}$/.test(text) ? text : quote(text);
  };
  const cell = (point: number[]) => word(`(${point.join()})`, `cell:${point.join()}`);
  const ids = (list: string[]): Prose => (list.length > 0 ? listOf(list.map((id) => word(id))) : ["none"]);

  const ownTrain = (train: SeatView["your_trains"][number]): Prose => {
    const late = train.ticks_late > 0 && prose`${ticksText(train.ticks_late)} late`;
    if (train.state === "arrived") return joined("; ", [prose`${word(train.id)} arrived`, late]);
    return joined("; ", [
      prose`${word(train.id)} ${word(train.state)}${train.cell ? prose` at ${cell(train.cell)}` : ""}`,
      train.earliest_departure !== undefined && prose`may depart at tick ${train.earliest_departure}`,
      prose`due at ${word(train.target)} by tick ${train.scheduled_arrival}`,
      late,
      train.cell !== null && prose`next ${ids(train.route_next)}`,
      train.malfunction_left > 0 && prose`repaired in ${ticksText(train.malfunction_left)}`,
      train.blocked_ticks_last_turn > 0 &&
        prose`blocked for ${ticksText(train.blocked_ticks_last_turn)} “last turn”`,
      train.last_order_result === "deadlocked" && ["told that it is deadlocked"],
    ]);
  };
  const otherTrain = (train: SeatView["block_occupancy"][number]): Prose =>
    joined("; ", [
      prose`${word(train.id)} ${word(train.state)} at ${cell(train.cell)}, heading ${/^[NESW]$/.test(train.heading) ? train.heading : quote(train.heading)}`,
      train.stalled !== undefined && prose`stalled for ${ticksText(train.stalled)}`,
    ]);

  const status = view.network_status;
  const sections: Section[] = [
    { title: "Its trains", lines: view.your_trains.map(ownTrain) },
    {
      title: "Other trains on the line",
      lines: view.block_occupancy.filter(({ by }) => by !== view.you).map(otherTrain),
    },
    {
      title: "Network status",
      facts: [
        { label: "Arrived", value: prose`${status.arrived}, with ${status.on_time} on time` },
        { label: "Flagged as jammed", value: ids(status.jam) },
        { label: "Flagged as deadlocked", value: ids(status.deadlock) },
      ],
    },
    {
      title: "Radio heard",
      lines: view.radio.map(({ from, text }) => prose`${word(from)}: “${quote(text)}”`),
    },
  ];
  return sections.filter(({ lines }) => lines?.length !== 0);
}
