import type { Rehearsal } from "../../../core/tactics.ts";
import type { FlatlandEpisode } from "../episode.ts";
import { FlatlandSimulation } from "../rules/simulation.ts";
import { Count } from "../rules/state.ts";
import type { FlatlandTypes } from "../types.ts";

/** It stops at the timetable's last arrival, since no train can be on time after that. */
export function rehearsalOf({ config, stop }: FlatlandEpisode): Rehearsal<FlatlandTypes> {
  const simulation = new FlatlandSimulation({ config, orders: [], stop });
  const lastArrival = Math.max(...simulation.trains.map(({ scheduledArrival }) => scheduledArrival));
  const isOver = () => simulation.ended || simulation.tick >= lastArrival;
  simulation.doomed = simulation.breakdowns.byTick(
    simulation.everyTrain,
    Math.min(lastArrival, config.maxTicks),
  );
  return {
    simulation,
    isOver,
    playTurn(_, decisions) {
      const orders = decisions.flatMap(({ orders }) => orders);
      simulation.advance(orders.map((order) => simulation.book.command(order.train, order)));
      while (!simulation.turnDue && !isOver()) simulation.advance();
    },
    result: () => simulation.state.counts[Count.fleetOnTime],
  };
}
