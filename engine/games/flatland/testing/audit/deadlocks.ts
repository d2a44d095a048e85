// What is said of a deadlock, both in a train's why and in its incident.
import { flatland } from "../../game.ts";
import { Verb } from "../../rules/orders.ts";
import { Count } from "../../rules/state.ts";

const exitTrials = new WeakMap();

function withOrder(episode, turn, order) {
  const others = episode.orders.map((record) =>
    record.turn === turn
      ? { ...record, orders: record.orders.filter(({ train }) => train !== order.train) }
      : record,
  );
  const seat = Math.floor(order.train / episode.config.trainsPerSeat);
  return { ...episode, orders: [...others, { turn, seat, orders: [order] }] };
}

function onTime(episode) {
  const world = flatland.simulate(episode);
  while (!world.ended) world.advance();
  return world.state.counts[Count.fleetOnTime];
}

export const DEADLOCK_CLAIMS = {
  "T closed the cycle at @"({ trains, ticks: [closed] }, facts) {
    facts.closed = { trains, tick: closed };
    return closed <= facts.tick && facts.locked(closed, trains);
  },
  "They committed together, at @": ({ ticks: [tick] }, { closed, enteredAt }) =>
    closed.trains.every((train) => enteredAt(closed.tick, train) === tick),
  "Of those, (S's T(, | and )?)+ committed last, at @": (
    { trains, seats, ticks: [tick] },
    { closed, enteredAt, setup },
  ) =>
    trains.every(
      (train, index) => setup[train].seat === seats[index] && enteredAt(closed.tick, train) === tick,
    ) && closed.trains.every((train) => trains.includes(train) || enteredAt(closed.tick, train) < tick),
  "T joined later, at @(; T at @)*": ({ trains, ticks }, { closed, tick, locked, still }) =>
    ticks[0] > closed.tick &&
    ticks.at(-1) <= tick &&
    locked(ticks.at(-1), [...closed.trains, ...trains]) &&
    still(closed.trains, closed.tick, ticks.at(-1)),
  "Sending T out via P at @ ends with N on time, against N"(claim, { replay }) {
    const [turn, train] = [claim.ticks[0] / replay.episode.turnTicks + 1, claim.trains[0]];
    const order = { train, verb: Verb.route, arg: claim.places[0].split(":")[1] };
    const known = exitTrials.get(replay) ?? exitTrials.set(replay, {}).get(replay);
    const after = (known[`${turn} ${train} ${order.arg}`] ??= onTime(withOrder(replay.episode, turn, order)));
    const before = (known.recorded ??= onTime(replay.episode));
    return after > before && `${claim.numbers}` === `${after},${before}`;
  },
};
