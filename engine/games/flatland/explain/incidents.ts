import { groupBy } from "es-toolkit";
import { describeFallback } from "../../../analysis/fallbacks.ts";
import type { Description } from "../../../core/explainer.ts";
import { joined, sentences } from "../../../text/phrases.ts";
import { counted, link, listOf, prose, tickLink, type Prose } from "../../../text/prose.ts";
import {
  deadlockCell,
  foundersOf,
  lastToCommit,
  type Breakdown,
  type CycleMember,
  type Deadlock,
  type FlatlandIncident,
  type Jam,
} from "../analysis/incidents.ts";
import { Knot } from "../analysis/knots.ts";
import { tickOfTurn } from "../episode.ts";
import { cellAt, cellOf } from "../rules/grid.ts";
import { trainIndex } from "../rules/trains.ts";
import type { ExplainerContext } from "./context.ts";
import { whyTurnsWereLost } from "./failures.ts";
import { escapeWords } from "./free-exit.ts";
import {
  dispatcherLink,
  surroundingLink,
  ticksText,
  trainList,
  turnLink,
  whereabouts,
  within,
} from "../words.ts";

const JAM_HEADS: Record<string, string> = {
  behindTraffic: "moving train",
  behindHeld: "held train",
  behindBreakdown: "broken-down",
  behindDeadlock: "a deadlock that holds",
  deadlocked: "a deadlock that holds",
};

export function describeIncident(context: ExplainerContext, incident: FlatlandIncident): Description {
  switch (incident.kind) {
    case "deadlock":
      return describeDeadlock(context, incident);
    case "jam":
      return describeJam(context, incident);
    case "breakdown":
      return describeBreakdown(context, incident);
    case "fallback":
      return describeFallback(context.replay, incident, "yielder", (turns) =>
        whyTurnsWereLost(context, incident.seat, turns),
      );
  }
}

const idsOf = (members: CycleMember[]): string[] => members.map(({ unit }) => unit).sort();

export const founderIds = (deadlock: Deadlock): string[] => idsOf(foundersOf(deadlock));

export function deadlockTitle({ network }: ExplainerContext, deadlock: Deadlock): Prose {
  const cell = deadlockCell(deadlock);
  const founders = founderIds(deadlock);
  const others = deadlock.units.filter((unit) => !founders.includes(unit));
  return prose`${trainList(founders)} deadlock ${within(network, cell)}${others.length > 0 ? prose`, joined later by ${trainList(others)}` : ""}`;
}

/** What lies ahead of a member that is already on the section or switch where it will stick. */
export function forewarning(
  { network }: ExplainerContext,
  deadlock: Deadlock,
  member: CycleMember,
  tick: number,
): Prose {
  const { unit, cell, joinedTick } = member;
  const founders = founderIds(deadlock);
  const when = tickLink(joinedTick, unit);
  const stays = prose`${link(unit)} is still ${within(network, cellAt(...cell))} at ${when}, when`;
  if (joinedTick > deadlock.startTick)
    return prose`${stays} it joins the deadlock of ${trainList(founders)}.`;
  const last = lastToCommit(deadlock);
  return last.committedTick > tick
    ? prose`${stays} it deadlocks with ${trainList(founders.filter((other) => other !== unit))}.`
    : prose`${trainList(founders)} are heading into a deadlock: the last of them committed at ${tickLink(last.committedTick, last.unit)}, and the cycle closes at ${when}.`;
}

/** Who closed the cycle, which of them committed last, and who had joined it by `tick`. */
export function deadlockOrigin({ end }: ExplainerContext, deadlock: Deadlock, tick = Infinity): Prose {
  const { members, startTick, focus } = deadlock;
  const founders = foundersOf(deadlock).toSorted((a, b) => trainIndex(a.unit) - trainIndex(b.unit));
  const { unit, committedTick } = lastToCommit(deadlock);
  const committed = tickLink(committedTick, unit);
  const last = founders
    .filter((member) => member.committedTick === committedTick)
    .map(({ unit }) => prose`${dispatcherLink(end.trains[trainIndex(unit)].seat)}'s ${link(unit)}`);
  const latecomers = members.filter(({ joinedTick }) => joinedTick > startTick && joinedTick <= tick);
  const joins = Object.values(groupBy(latecomers, ({ joinedTick }) => joinedTick)).map((group, index) => {
    const ids = idsOf(group);
    return prose`${trainList(ids)}${index === 0 ? " joined later," : ""} at ${tickLink(group[0].joinedTick, ids[0])}`;
  });
  return sentences(
    prose`${trainList(founders.map(({ unit }) => unit))} closed the cycle at ${tickLink(startTick, focus)}.`,
    last.length === founders.length
      ? prose`They committed together, at ${committed}.`
      : prose`Of those, ${listOf(last)} committed last, at ${committed}.`,
    joins.length > 0 && prose`${joined("; ", joins)}.`,
  );
}

/** How it came about, and what became of it. */
export const deadlockCourse = (context: ExplainerContext, deadlock: Deadlock): Prose =>
  sentences(deadlockOrigin(context, deadlock), deadlockFate(context, deadlock));

function deadlockFate(context: ExplainerContext, deadlock: Deadlock): Prose {
  const { startTick, endTick, focus, freedBy, permanentTick } = deadlock;
  if (endTick !== null && freedBy !== null)
    return prose`It ended when ${link(freedBy)} moved, at ${tickLink(endTick, freedBy)}.`;
  if (permanentTick !== null) {
    const since = permanentTick === startTick ? "the moment it closed" : tickLink(permanentTick, focus);
    return prose`It is permanent: every exit was blocked from ${since}.`;
  }
  const { end } = context;
  const wholeAt = Math.max(...deadlock.members.map(({ joinedTick }) => joinedTick));
  const escape = escapeWords(context, end, new Knot(end).update(), deadlock.units.map(trainIndex), wholeAt);
  return sentences(prose`It ${stillStanding(context)}.`, escape);
}

const stillStanding = ({ partial }: ExplainerContext) =>
  partial ? "stood at the last good check" : "lasted to the end";

/** Its members' lines say how it came about, one by one. */
function describeDeadlock(context: ExplainerContext, deadlock: Deadlock): Description {
  const { members, victims, cost } = deadlock;
  return {
    title: deadlockTitle(context, deadlock),
    details: [
      deadlockFate(context, deadlock),
      ...members.map((member) => commitment(context, deadlock, member)),
      victims.length > 0
        ? prose`${trainList(victims)} queued behind it. Trains stood in or behind it for ${ticksText(cost)} in all.`
        : prose`Its members stood in it for ${ticksText(cost)} in all.`,
      flagWords(context, deadlock),
    ],
  };
}

function commitment({ network, end }: ExplainerContext, { startTick }: Deadlock, member: CycleMember): Prose {
  const { unit, waits, cell, committedTick, joinedTick } = member;
  const { seat, start } = end.trains[trainIndex(unit)];
  const place = surroundingLink(network, cellAt(...cell));
  const departed =
    end.state.departedAt[trainIndex(unit)] === committedTick &&
    surroundingLink(network, cellOf(start)).ref === place.ref;
  const [who, when] = [prose`${link(unit)} (${dispatcherLink(seat)})`, tickLink(committedTick, unit)];
  const how = departed ? "departing into" : "entering";
  const deed =
    joinedTick > startTick
      ? prose`joined at ${tickLink(joinedTick, unit)}, after ${how} ${place} at ${when}`
      : prose`committed at ${when} by ${how} ${place}`;
  const blockers = waits.map((wait) => prose`for ${link(wait.unit)} at ${tickLink(wait.tick, unit)}`);
  return prose`${who} ${deed}. It was waiting ${listOf(blockers)}.`;
}

function flagWords(context: ExplainerContext, { flagged, startTick, focus }: Deadlock): Prose {
  const { episode, findings, partial } = context;
  const span = partial ? "as far as checked" : "in the episode";
  if (flagged.length === 0)
    return [`The game's own deadlock flag, which is all that seats are told, did not name it ${span}.`];
  const [first] = flagged;
  const seen = flagged
    .map((flag) => ({ ...flag, turn: context.turnFrom(flag.startTick) }))
    .find(({ turn, endTick }) => tickOfTurn(episode, turn) < (endTick ?? findings.through));
  return sentences(
    prose`The game flagged it at ${tickLink(first.startTick, focus)}, ${ticksText(first.startTick - startTick)} after it closed,`,
    seen
      ? prose`and the seats were first shown that at ${turnLink(episode.turnTicks, seen.turn, focus)}.`
      : [`but no turn ${span} showed that to the seats.`],
    flagged.length > 1 &&
      prose`The flag dropped and rose again ${counted(flagged.length - 1, "time")} with no member moving.`,
  );
}

function describeJam(
  context: ExplainerContext,
  { units, head, cause, startTick, endTick, focus }: Jam,
): Description {
  const course =
    endTick === null ? `it ${stillStanding(context)}` : prose`cleared it at ${tickLink(endTick, focus)}`;
  return {
    title: prose`Jam behind ${JAM_HEADS[cause]} ${link(head)}`,
    details: [
      prose`The game flagged a jam at ${tickLink(startTick, focus)}, and ${course}.`,
      prose`It named ${trainList(units)}, each after at least ${ticksText(context.episode.config.jamTicks)} of refusals. All queues share the one flag.`,
    ],
  };
}

function describeBreakdown(
  { network }: ExplainerContext,
  { focus, cell, ticks, startTick, endTick }: Breakdown,
): Description {
  const course = endTick === null ? "" : prose`, and was repaired at ${tickLink(endTick, focus)}`;
  return {
    title: prose`${link(focus)} breaks down for ${ticksText(ticks)}`,
    details: [
      prose`It broke down ${whereabouts(network, cellAt(...cell))} at ${tickLink(startTick, focus)}${course}.`,
    ],
  };
}
