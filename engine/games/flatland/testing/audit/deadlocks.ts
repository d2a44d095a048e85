// What is said of a deadlock, both in a train's why and in its incident.
import { flatland } from "../../game.ts";
import { Verb } from "../../rules/orders.ts";
import { goalNamed } from "../../rules/routing.ts";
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

/** "On time, arrived", by the step's own counts. */
function tally(episode) {
  const world = flatland.simulate(episode);
  while (!world.ended) world.advance();
  return `${world.state.counts[Count.fleetOnTime]},${world.state.counts[Count.arrivedTotal]}`;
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
  "(Even then, )?T ha[sd] an exit that the deadlock (does|did) not block, on the route via P"(
    { trains: [train], places: [place] },
    facts,
  ) {
    const exit = goalNamed(facts.network, place.split(":")[1]).next[facts.at(facts.tick, train).position];
    return exit >= 0 && !facts.barred(facts.tick, train, exit, facts.cycle);
  },
  "Sending T via P at @ (ends with N on time and N arrived, against N and N|gains nothing)"(
    claim,
    { replay },
  ) {
    const [turn, train] = [claim.ticks[0] / replay.episode.turnTicks + 1, claim.trains[0]];
    const order = { train, verb: Verb.route, arg: claim.places[0].split(":")[1] };
    const known = exitTrials.get(replay) ?? exitTrials.set(replay, {}).get(replay);
    const after = (known[`${turn} ${train} ${order.arg}`] ??= tally(withOrder(replay.episode, turn, order)));
    const before = (known.recorded ??= tally(replay.episode));
    return `${claim.numbers}` === (after === before ? "" : `${after},${before}`);
  },
};
