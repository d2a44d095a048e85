import { maxBy } from "es-toolkit";
import { memoizeWeakly } from "../../../core/memoize.ts";
import { prose, type Prose } from "../../../text/prose.ts";
import { wayOut, type Knot } from "../analysis/knots.ts";
import { arrivalsIn, arrivalsWith } from "../experiments/arrivals.ts";
import { scriptOf } from "../experiments/scripts.ts";
import type { Place } from "../rules/network.ts";
import { Verb } from "../rules/orders.ts";
import { only, sizeOf, trainId } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import { placeLink, trainLink, turnLink } from "../words.ts";
import type { ExplainerContext } from "./context.ts";

/** A panel asks at every tick of playback, and the answer changes once a turn. */
const onTimeByDetour = memoizeWeakly<ExplainerContext, Map<string, number>>(() => new Map());

/** The best exit that a deadlock leaves a member, taken at the first turn from a tick on. Null unless it gains a train. */
export function escapeWords(
  context: ExplainerContext,
  world: World,
  knot: Knot,
  members: number[],
  fromTick = world.tick,
): Prose | null {
  const { turnTicks } = world.config;
  const turn = context.turnFrom(fromTick);
  if (context.partial || !context.replay.canForkAt(turn)) return null;
  // A member that an order has turned away is out of the knot, and in the way until it moves.
  const trains = members.reduce((set, train) => set | only(train), knot.trains);
  const exits = members.flatMap((train) => {
    const place = wayOut(world, { trains }, train);
    return place ? { train, place, onTime: onTimeVia(context, turn, train, place) } : [];
  });
  const best = maxBy(exits, ({ onTime }) => onTime);
  const before = sizeOf(arrivalsIn(context.end).onTime);
  if (!best || best.onTime <= before) return null;
  const { train, place, onTime } = best;
  return prose`Sending ${trainLink(train)} out via ${placeLink(place)} at ${turnLink(turnTicks, turn, trainId(train))} ends with ${onTime} on time, against ${before}.`;
}

function onTimeVia(context: ExplainerContext, turn: number, train: number, place: Place): number {
  const known = onTimeByDetour(context);
  const key = `${turn} ${train} ${place.name}`;
  if (!known.has(key)) {
    const change = { turn, lasting: false, train, order: { verb: Verb.route, arg: place.name } };
    known.set(key, sizeOf(arrivalsWith(scriptOf(context.episode), [change]).onTime));
  }
  return known.get(key)!;
}
