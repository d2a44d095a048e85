/** One order of a lesson, as a picture and a few sentences. All of it is read off runs with and without the order. */
import { countBy } from "es-toolkit";
import type { Annotation } from "../../../../core/annotation.ts";
import type { LessonStep } from "../../../../core/review.ts";
import { sentences } from "../../../../text/phrases.ts";
import { counted, numeral, plainText, prose, tickLink, type Prose } from "../../../../text/prose.ts";
import { deadlockCell, type Deadlock } from "../../analysis/incidents.ts";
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

interface Meeting extends Wait {
  lock: Deadlock | undefined;
  /** Whether it had begun by the order's turn. */
  isOld: boolean;
}

export interface ToldStep extends LessonStep {
  /** What the order does, whatever its verb: a siding order that is lifted on the way only diverts. */
  does: "stops" | "parks" | "diverts" | "releases";
  replaced: Order;
  cell: number;
  /** The train that it is kept from, unless they have met already. */
  other: number | null;
}

/** `nextTurn` is that of the lesson's next order for this train, which tells the rest. */
export function tellStep(
  episode: FlatlandEpisode,
  change: OrderEdit,
  runs: Runs,
  nextTurn: number,
): ToldStep {
  const { turn, train, order } = change;
  const { before, after } = runs;
  const tick = (turn - 1) * episode.turnTicks;
  const meeting = meetingOf(runs, train, tick);
  const other = meeting && otherIn(meeting, train);
  const sequel = meeting ? prose`, and ${meetingWords(before, train, meeting)}` : "";

  const world = before.at(tick);
  const { network } = world;
  const { seat } = world.trains[train];
  const sight = sightWords(world, train, other);
  playTurn(world, world.commandsAt(turn));
  const replaced = world.orderOf(train);
  const { ordered, onward } = journeyOf(world, train);
  const planned = [world.positionOf(train), ...ordered, ...onward];
  const effect = effectOf(after, change, tick, nextTurn - turn, planned);
  const [was, better] = [replaced, order].map((one) => orderWords(network, one));

  const id = trainId(train);
  const recordedWay = before.way(train, tick, meeting?.tick ?? tick + 2 * episode.turnTicks);
  const annotations = [
    drawn(`Recorded: ${plainText(was)}`, "faint", recordedWay, meeting ? "" : plainText(was)),
    drawn("Better", "strong", effect.way, `${id}: ${plainText(better)}`),
  ];
  if (meeting && other !== null) {
    const [met, way] = [trainId(other), before.way(other, tick, meeting.tick)];
    annotations.push(drawn(`${met}'s way`, "trouble", way, `${met} at tick ${meeting.tick}`));
  }

  return {
    seat,
    tick,
    ref: id,
    advice: describeChange(episode, change),
    text: sentences(
      prose`${before.isUnchanged ? "" : "With only the earlier orders, "}${dispatcherLink(seat)} could see ${sight}.`,
      prose`${id} was ordered to ${was}${sequel}.`,
      prose`An order to ${better} ${effect.words}.`,
    ),
    annotations,
    does: effect.does,
    replaced: { verb: replaced.verb, arg: replaced.arg },
    cell: cellOf(planned[0]),
    other: meeting?.isOld ? null : other,
  };
}

const drawn = (title: string, tone: Annotation["tone"], way: number[], text: string): Annotation => ({
  title,
  tone,
  figures: [{ path: way.map(cellOf).map(pointOf), text }],
});

const otherIn = (wait: Wait, train: number): number => (wait.train === train ? wait.blocker : wait.train);

/** The first wait between a train and another that it no longer meets with the lesson. */
function meetingOf({ before, after }: Runs, train: number, from: number): Meeting | null {
  const [was, now] = [before, after].map((run) => run.waitsWith(train, from, from + SIGHT_TICKS));
  const stillMet = new Set(now.map((wait) => otherIn(wait, train)));
  const spared = was.filter((wait) => !stillMet.has(otherIn(wait, train)));
  const ticksWith = countBy(spared, (wait) => otherIn(wait, train));
  const longest = Math.max(...Object.values(ticksWith));
  // In a lasting queue all waits are long, and the first is the one that began it.
  const wait = spared.find((wait) => ticksWith[otherIn(wait, train)] >= longest / 2);
  if (!wait) return null;
  // Two trains are locked some ticks before either is refused, and every other view gives that earlier tick.
  let { tick } = wait;
  while (tick > from + 1 && lockOf(before, wait, tick) && lockOf(before, wait, tick - 1)) tick--;
  const lock = lockOf(before, wait, tick);
  const isOld = lock
    ? lockOf(before, wait, from) === lock
    : tick === from + 1 && before.at(from).state.blocker[wait.train] === wait.blocker;
  return { ...wait, tick, lock, isOld };
}

/** The deadlock, if any, that has both trains of a wait in it at a tick. */
const lockOf = ({ deadlocks }: Trace, { train, blocker }: Wait, tick: number) =>
  deadlocks.find(
    ({ members, endTick }) =>
      tick < (endTick ?? Infinity) &&
      [train, blocker].every((one) =>
        members.some(({ unit, joinedTick }) => unit === trainId(one) && joinedTick <= tick),
      ),
  );

/** It follows a clause about the train. */
function meetingWords(run: Trace, train: number, wait: Meeting): Prose {
  const { tick, blocker, cell, lock, isOld } = wait;
  const { network } = run.at(tick);
  // No board shows a run with only some of a lesson's orders, so a link would lead to another story.
  const when = run.isUnchanged ? tickLink(tick, trainId(wait.train)) : `tick ${numeral(tick)}`;
  const waiter = wait.train === train ? "" : prose`${trainLink(wait.train)} `;
  const did = lock ? `${isOld ? "stayed " : ""}locked with` : `${isOld ? "still " : ""}had to wait for`;
  const whom = wait.train === train ? trainLink(blocker) : "it";
  return prose`${waiter}${did} ${whom} ${within(network, lock ? deadlockCell(lock) : cell)}, at ${when}`;
}

function doingWords(world: World, train: number): string {
  const { status, stalledTicks } = world.state;
  if (status[train] === Status.malfunctioning) return "broken down";
  if (stalledTicks[train] > 0) return `stalled for ${ticksText(stalledTicks[train])}`;
  return `heading ${COMPASS[headingOf(world.positionOf(train))]}`;
}

/** Only what a seat's view holds: its own trains, and all that are on the grid. */
function sightWords(world: World, train: number, other: number | null): Prose {
  const { state, network } = world;
  const seen = (one: number): Prose => {
    const position = world.positionOf(one);
    if (state.cell[one] === NONE) return prose`${trainLink(one)} waiting to depart`;

    return prose`${trainLink(one)} ${doingWords(world, one)} ${whereabouts(network, cellOf(position))}`;
  };
  if (other === null) return seen(train);
  const isSeen = state.cell[other] !== NONE || world.trains[other].seat === world.trains[train].seat;
  if (isSeen && state.cell[train] === NONE && state.cell[other] === NONE)
    return prose`${trainLink(train)} and ${trainLink(other)} waiting to depart`;
  return prose`${seen(train)}, ${isSeen ? prose`and ${seen(other)}` : prose`but not ${trainLink(other)}, which had yet to depart`}`;
}

/** What the order does for as long as it stands, up to `mostTurns`. `planned` is the way that the replaced order led. */
function effectOf(
  after: Trace,
  { train, order }: OrderEdit,
  from: number,
  mostTurns: number,
  planned: number[],
): { does: ToldStep["does"]; way: number[]; words: Prose } {
  const { network, config } = after.at(from);
  const stands = (tick: number) =>
    !after.at(tick).ended && sameOrder(after.at(tick + 1).orderOf(train), order);
  let turns = 1;
  while (turns < mostTurns && stands(from + turns * config.turnTicks)) turns++;
  const to = from + turns * config.turnTicks;
  const way = after.way(train, from, to);
  const reasons = after.reasons(train, from, to);
  const stood = ticksText(reasons.filter(isStoppedByOrder).length);
  const fork = way.findIndex((position, index) => position !== planned[index]);

  if (reasons.includes(Reason.parked)) return { does: "parks", way, words: [`parks it there for ${stood}`] };
  if (fork > 0) {
    const length = Math.max(way.length, fork + CELLS_PAST_FORK);
    const isLifted = order.verb !== Verb.run && !after.at(to).ended && !stands(to);
    const brief = isLifted ? `, and is lifted after ${counted(turns, "turn")}` : "";
    return {
      does: "diverts",
      way: after.way(train, from, to + SIGHT_TICKS).slice(0, length),
      words: prose`turns it ${COMPASS[headingOf(way[fork])]} ${within(network, cellOf(way[fork - 1]))}${brief}`,
    };
  }
  if (reasons.some(isStoppedByOrder)) {
    const isWaiting = after.at(to).state.status[train] === Status.waiting;
    return {
      does: "stops",
      way,
      words: [`${isWaiting ? "keeps it from departing" : "stops it"} for ${stood}`],
    };
  }
  // It would turn off, but that exit is taken for as long as the order stands.
  const { blocker, wanted } = after.at(to).state;
  if (blocker[train] !== NONE && wanted[train] !== NONE && !planned.includes(wanted[train])) {
    const where = within(network, cellOf(way.at(-1)!));
    return {
      does: "stops",
      way,
      words: prose`stops it ${where}, waiting to turn ${COMPASS[headingOf(wanted[train])]}`,
    };
  }
  return { does: "releases", way: after.way(train, from, to + config.turnTicks), words: ["lets it go on"] };
}
