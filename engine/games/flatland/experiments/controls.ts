import { playedByControl, type Choice, type Control } from "../../../core/experiments.ts";
import type { FlatlandEpisode } from "../episode.ts";
import { placeLabel } from "../words.ts";
import { placeRef } from "../refs.ts";
import { BASELINE_NAMES } from "../rules/baselines.ts";
import { networkNamed } from "../rules/network.ts";
import { orderKey, ordersInForce, VALID_ORDERS, Verb } from "../rules/orders.ts";
import { trainId } from "../rules/trains.ts";

export function controlsOf(episode: FlatlandEpisode, turn: number, seat: number): Control[] {
  const { config, map, orders } = episode;
  const { places } = networkNamed(map);
  const options = VALID_ORDERS.map((order): Choice => {
    const value = orderKey(order);
    const place = places.get(order.arg);
    if (!place) return { value, label: order.verb === Verb.run ? "Run" : "Hold" };
    const group = order.verb === Verb.siding ? "Park in" : "Route via";
    return { value, label: placeLabel(place), group, place: placeRef(place) };
  });
  const standing = ordersInForce({ config, orders }, turn);
  const trains = Array.from({ length: config.trainsPerSeat }, (_, index): Control => {
    const train = seat * config.trainsPerSeat + index;
    const id = trainId(train);
    return {
      subject: id,
      label: id,
      ref: id,
      value: orderKey(standing[train]),
      input: { kind: "choice", options },
    };
  });
  return [...trains, playedByControl(episode, turn, seat, BASELINE_NAMES)];
}
