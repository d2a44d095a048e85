/** One order of a lesson, as a picture and a few sentences. All of it is read off runs with and without the order. */
import { groupBy, maxBy, minBy } from "es-toolkit";
import type { Annotation } from "../../../../core/annotation.ts";
import type { LessonStep } from "../../../../core/review.ts";
import { sentences } from "../../../../text/phrases.ts";
import { counted, moment, plainText, prose, type Prose } from "../../../../text/prose.ts";
import { cellOf, headingOf, NONE, pointOf } from "../../rules/grid.ts";
import { sameOrder, Verb, type Order } from "../../rules/orders.ts";
import { journeyOf } from "../../rules/routes.ts";
import { isStoppedByOrder, Reason, Status } from "../../rules/state.ts";
import { trainId } from "../../rules/trains.ts";
import { playTurn } from "../../rules/turn.ts";
import type { World } from "../../rules/world.ts";
import type { FlatlandEpisode } from "../../episode.ts";
import {
  COMPASS,
  dispatcherLink,
  orderWords,
  ticksText,
  trainLink,
  whereabouts,
  within,
} from "../../words.ts";
import { describeChange, type OrderEdit } from "../changes.ts";
import type { Trace, Wait } from "./trace.ts";

/** Trouble further off than this is too far to draw, or to lay at one order's door. */
const SIGHT_TICKS = 96;
/** The better way is drawn for at least so many cells past its fork. */
const CELLS_PAST_FORK = 5;

interface Runs {
  /** With only the lesson's orders of earlier turns. */
  before: Trace;
  /** With the whole lesson. */
  after: Trace;
}

export interface ToldStep extends LessonStep {
  /** What the order does, whatever its verb: a siding order that is lifted on the way only diverts. */
  does: "stops" | "parks" | "diverts" | "releases";
  replaced: Order;
  cell: number;
  /** The train that it is kept from. */
  other: number | null;
}

export function tellStep(episode: FlatlandEpisode, change: OrderEdit, runs: Runs): ToldStep {
  const { turn, train, order } = change;
  const { before, after } = runs;
  const world = before.at(turn);
  const { tick, network } = world;
  const { seat } = world.trains[train];
  const meeting = meetingOf(runs, train, tick);
  const other = meeting && (meeting.train === train ? meeting.blocker : meeting.train);
  const sight = sightWords(world, train, other);

  playTurn(world, world.commandsAt(turn));
  const replaced = world.orderOf(train);
  const { ordered, onward } = journeyOf(world, train);
  const planned = [world.positionOf(train), ...ordered, ...onward].map(cellOf);
  const effect = effectOf(after, change, tick, planned);
  const [was, better] = [replaced, order].map((one) => orderWords(network, one));

  const until = meeting?.tick ?? tick + 2 * episode.turnTicks;
  const drawn = (title: string, tone: Annotation["tone"], way: number[], text: string): Annotation => ({
    title,
    tone,
    figures: [{ path: way.map(pointOf), text }],
  });
  const id = trainId(train);
  const annotations = [
    drawn(
      `Recorded: ${plainText(was)}`,
      "faint",
      before.way(train, tick, until),
      meeting ? "" : plainText(was),
    ),
    drawn(`Better: ${plainText(better)}`, "strong", effect.way, `${id}: ${plainText(better)}`),
  ];
  if (meeting && other !== null) {
    const way = before.way(other, tick, meeting.tick);
    annotations.push(
      drawn(`${trainId(other)}, which it met`, "trouble", way, `${trainId(other)} at tick ${meeting.tick}`),
    );
  }

  return {
    seat,
    tick,
    ref: id,
    advice: describeChange(episode, change),
    text: sentences(
      prose`${dispatcherLink(seat)} could see ${sight}.`,
      prose`${id} was ordered to ${was}${meeting ? prose`, and ${meetingWords(world, meeting)}` : ""}.`,
      prose`An order to ${better} ${effect.words}.`,
    ),
    annotations,
    does: effect.does,
    replaced: { verb: replaced.verb, arg: replaced.arg },
    cell: planned[0],
    other,
  };
}

/** The first wait between a train and the one that the lesson most keeps it from. */
function meetingOf({ before, after }: Runs, train: number, from: number): Wait | null {
  const byOther = ({ waits }: Trace) =>
    groupBy(
      waits.filter((wait) => wait.tick > from && (wait.train === train || wait.blocker === train)),
      (wait) => wait.train + wait.blocker - train,
    );
  const remaining = byOther(after);
  const spared = Object.entries(byOther(before))
    .map(([other, waits]) => ({
      first: waits[0],
      ticks: waits.length - (remaining[Number(other)]?.length ?? 0),
    }))
    .filter(({ first, ticks }) => ticks > 0 && first.tick <= from + SIGHT_TICKS);
  const most = maxBy(spared, ({ ticks }) => ticks)?.ticks ?? 0;
  // In a lasting queue all waits are long, and the first is the one that began it.
  return (
    minBy(
      spared.filter(({ ticks }) => ticks >= most / 2),
      ({ first }) => first.tick,
    )?.first ?? null
  );
}

function meetingWords(world: World, { tick, train, blocker, cell }: Wait): Prose {
  const when = prose`at ${moment(tick, trainId(train))}`;
  const isOld = tick === world.tick + 1 && world.state.blocker[train] === blocker;
  return prose`${trainLink(train)} ${isOld ? "still " : ""}had to wait for ${trainLink(blocker)} ${within(world.network, cell)}, ${when}`;
}

/** Only what a seat's view holds: its own trains, and all that are on the grid. */
function sightWords(world: World, train: number, other: number | null): Prose {
  const { state, network } = world;
  const seen = (one: number): Prose => {
    const position = world.positionOf(one);
    if (state.cell[one] === NONE) return prose`${trainLink(one)} waiting to depart`;
    const doing =
      state.status[one] === Status.malfunctioning
        ? "broken down"
        : state.stalledTicks[one] > 0
          ? `stalled for ${ticksText(state.stalledTicks[one])}`
          : `heading ${COMPASS[headingOf(position)]}`;
    return prose`${trainLink(one)} ${doing} ${whereabouts(network, cellOf(position))}`;
  };
  if (other === null) return seen(train);
  const isSeen = state.cell[other] !== NONE || world.trains[other].seat === world.trains[train].seat;
  return prose`${seen(train)}, ${isSeen ? prose`and ${seen(other)}` : prose`but not ${trainLink(other)}, which had yet to depart`}`;
}

/** What the order does for as long as it stands. `planned` is the way that the replaced order led. */
function effectOf(
  after: Trace,
  { turn, train, order }: OrderEdit,
  from: number,
  planned: number[],
): { does: ToldStep["does"]; way: number[]; words: Prose } {
  const { network, config } = after.at(turn);
  let lifted = turn + 1;
  while (!after.at(lifted).ended && sameOrder(after.at(lifted + 1).orderOf(train), order)) lifted++;
  const to = (lifted - 1) * config.turnTicks;
  const way = after.way(train, from, to);
  const stood = after.count(train, from, to, isStoppedByOrder);
  const fork = way.findIndex((cell, index) => cell !== planned[index]);

  if (after.count(train, from, to, (reason) => reason === Reason.parked) > 0)
    return { does: "parks", way, words: [`parks it there for ${ticksText(stood)}`] };
  if (fork > 0) {
    const onward = after
      .way(train, from, to + SIGHT_TICKS)
      .slice(0, Math.max(way.length, fork + CELLS_PAST_FORK));
    const turned = after.ticks.slice(from).find(({ positions }) => cellOf(positions[train]) === way[fork])!;
    const heading = COMPASS[headingOf(turned.positions[train])];
    const brief = order.verb === Verb.run ? "" : `, and is lifted after ${counted(lifted - turn, "turn")}`;
    return {
      does: "diverts",
      way: onward,
      words: prose`turns it ${heading} ${within(network, way[fork - 1])}${brief}`,
    };
  }
  if (stood > 0) return { does: "stops", way, words: [`stops it for ${ticksText(stood)}`] };
  return { does: "releases", way: after.way(train, from, to + config.turnTicks), words: ["lets it go on"] };
}
