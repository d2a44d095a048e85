import { isEqual } from "es-toolkit";
import { sentences } from "../../../text/phrases.ts";
import { prose, type Prose } from "../../../text/prose.ts";
import { wayOut, type Knot } from "../analysis/knots.ts";
import { arrivalsIn, arrivalsWith } from "../experiments/arrivals.ts";
import { scriptOf } from "../experiments/scripts.ts";
import type { Place } from "../rules/network.ts";
import { Verb } from "../rules/orders.ts";
import { only, sizeOf, trainId } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import type { ExplainerContext } from "./context.ts";
import { placeLink, trainLink, turnLink } from "../words.ts";

/** A panel asks at every tick of playback, and the answer changes once a turn. */
const trials = new WeakMap<ExplainerContext, Map<string, Prose>>();

/** Names a member of a deadlock that has another exit, and what comes of taking it at the first turn from a tick on. */
export function escapeWords(
  context: ExplainerContext,
  world: World,
  knot: Knot,
  members: number[],
  fromTick = world.tick,
): Prose | null {
  // A member that an order has turned away is out of the knot, and in the way until it moves.
  const trains = members.reduce((set, train) => set | only(train), knot.trains);
  const [has, does] = world === context.end ? ["had", "did"] : ["has", "does"];
  for (const train of members) {
    const place = wayOut(world, { trains }, train);
    if (!place) continue;
    return sentences(
      prose`${trainLink(train)} ${has} an exit that the deadlock ${does} not block, on the route via ${placeLink(place)}.`,
      takingIt(context, Math.ceil(fromTick / world.config.turnTicks) + 1, train, place),
    );
  }
  return null;
}

function takingIt(context: ExplainerContext, turn: number, train: number, place: Place): Prose | null {
  const { replay, episode, end } = context;
  if (context.partial || !replay.canForkAt(turn)) return null;
  const known = trials.get(context) ?? trials.set(context, new Map()).get(context)!;
  const key = `${turn} ${train} ${place.name}`;
  if (!known.has(key)) {
    const change = { turn, lasting: false, train, order: { verb: Verb.route, arg: place.name } };
    const [after, before] = [arrivalsWith(scriptOf(episode), [change]), arrivalsIn(end)];
    const when = turnLink(episode.turnTicks, turn, trainId(train));
    const [now, was] = [after, before].map(({ onTime, arrived }) => [sizeOf(onTime), sizeOf(arrived)]);
    const result = isEqual(now, was)
      ? "gains nothing"
      : `ends with ${now[0]} on time and ${now[1]} arrived, against ${was[0]} and ${was[1]}`;
    known.set(key, prose`Sending ${trainLink(train)} via ${placeLink(place)} at ${when} ${result}.`);
  }
  return known.get(key)!;
}
