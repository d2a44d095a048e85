import { sumBy } from "es-toolkit";
import type { PostMortem } from "../../../core/explainer.ts";
import { ticksByCause, type LedgerRow } from "../../../core/findings.ts";
import { SEATS } from "../../../core/episode.ts";
import { agreeing, sentences, shares } from "../../../text/phrases.ts";
import { counted, link, moment, prose, type Prose } from "../../../text/prose.ts";
import type { Deadlock } from "../analysis/incidents.ts";
import { Count } from "../rules/state.ts";
import { trainId, trainIndex } from "../rules/trains.ts";
import type { ExplainerContext } from "./context.ts";
import { deadlockCourse, deadlockTitle } from "./incidents.ts";
import { ticksText, trainLink, trainList } from "./words.ts";

type RankedCause = PostMortem["causes"][number];

/** Any more deadlocks than this share one entry. */
const MOST_DEADLOCKS_TOLD = 4;

/** The ledger's causes of delay, by what set each off. */
const FAMILIES = {
  deadlock: ["deadlocked", "behindDeadlock"],
  hold: ["held", "behindHeld"],
  breakdown: ["broken", "behindBreakdown"],
  traffic: ["behindTraffic"],
  detour: ["detoured"],
};
type Family = keyof typeof FAMILIES;

const ticksOf = ({ causes }: LedgerRow, family: Family) => sumBy(FAMILIES[family], (id) => causes[id]);

/** Every tick of delay, in a few entries, dearest first. */
export function rankedCauses(context: ExplainerContext): RankedCause[] {
  const { deadlocks } = context;
  const told = deadlocks.length > MOST_DEADLOCKS_TOLD ? MOST_DEADLOCKS_TOLD - 1 : MOST_DEADLOCKS_TOLD;
  const causes = [
    ...deadlocks.slice(0, told).map((deadlock) => deadlockCause(context, deadlock)),
    ...(deadlocks.length > told ? [lesserDeadlocks(context, deadlocks.slice(told))] : []),
    holds(context),
    breakdowns(context),
    traffic(context),
    detours(context),
  ];
  return causes.filter(({ cost }) => cost > 0).sort((a, b) => b.cost - a.cost);
}

function deadlockCause(context: ExplainerContext, deadlock: Deadlock): RankedCause {
  const { victims, cost, startTick, focus } = deadlock;
  return {
    title: deadlockTitle(context, deadlock),
    text: sentences(
      deadlockCourse(context, deadlock),
      victims.length > 0 && prose`${trainList(victims)} queued behind it.`,
    ),
    cost,
    tick: startTick,
    ref: focus,
  };
}

function lesserDeadlocks(context: ExplainerContext, deadlocks: Deadlock[]): RankedCause {
  const [dearest] = deadlocks;
  return {
    title: [counted(deadlocks.length, "more deadlock")],
    text: sentences(
      prose`The dearest: ${deadlockTitle(context, dearest)}.`,
      deadlockCourse(context, dearest),
    ),
    cost: sumBy(deadlocks, ({ cost }) => cost),
    tick: dearest.startTick,
    ref: dearest.focus,
  };
}

function holds(context: ExplainerContext): RankedCause {
  const { ledger } = context.findings;
  const bySeat = SEATS.map((seat) =>
    sumBy(ledger, (row) => (row.seat === seat ? row.causes.held : 0) + row.faults.behindHeld[seat]),
  );
  return spellCause(
    context,
    "hold",
    "Holds and parking",
    prose`${ownAndBehind(ledger, "hold", "stopped by order")}. By whose order: ${shares(context.episode, bySeat)}.`,
  );
}

function breakdowns(context: ExplainerContext): RankedCause {
  const count = context.end.state.counts[Count.malfunctions];
  const opening = prose`There ${agreeing(count, "was", "were")} ${count}. ${ownAndBehind(context.findings.ledger, "breakdown", "broken down outside deadlocks")}.`;
  return spellCause(context, "breakdown", "Breakdowns", opening);
}

const traffic = (context: ExplainerContext): RankedCause =>
  spellCause(context, "traffic", "Ordinary traffic", [
    "Trains waited behind slower ones, or for oncoming ones to clear single track.",
  ]);

function detours(context: ExplainerContext): RankedCause {
  const { ledger, details } = context.findings;
  const worst = ledger.reduce((a, b) => (b.causes.detoured > a.causes.detoured ? b : a));
  const tick = details.firstDetourAt[trainIndex(worst.id)];
  const opening = prose`Orders sent trains the long way round. ${link(worst.ref)} lost most, ${ticksText(worst.causes.detoured)}, leaving its shortest route at ${moment(tick, worst.ref)}.`;
  const text = sentences(opening, mainCauseFor(context, "detour"));
  return { title: ["Detours"], text, cost: ticksByCause(ledger, "detoured"), tick, ref: worst.ref };
}

function ownAndBehind(ledger: LedgerRow[], family: Family, state: string): Prose {
  const [own, behind] = FAMILIES[family].map((id) => ticksByCause(ledger, id));
  return prose`Trains spent ${ticksText(own)} ${state}${behind > 0 ? prose`, and others spent ${ticksText(behind)} queued behind them` : ""}`;
}

/** A family of delay, which leads to its longest spell. */
function spellCause(context: ExplainerContext, family: Family, title: string, opening: Prose): RankedCause {
  const { ledger, details } = context.findings;
  const { train, startTick, ticks } = details.longestSpells[FAMILIES[family][0]];
  const ref = trainId(train);
  const longest = prose`The longest stop was ${trainLink(train)}'s, ${ticksText(ticks)} from ${moment(startTick, ref)}.`;
  return {
    title: [title],
    text: sentences(opening, ticks > 0 && longest, mainCauseFor(context, family)),
    cost: sumBy(ledger, (row) => ticksOf(row, family)),
    tick: startTick,
    ref,
  };
}

/** Names the trains that missed their time and lost more to this family than to any other. */
function mainCauseFor({ findings, end }: ExplainerContext, family: Family): Prose | null {
  const families = Object.keys(FAMILIES) as Family[];
  const ids = findings.ledger
    .filter((row, train) => end.ticksLate(train) > 0 && ticksOf(row, family) > 0)
    .filter((row) => families.reduce((a, b) => (ticksOf(row, b) > ticksOf(row, a) ? b : a)) === family)
    .map(({ id }) => id);
  if (ids.length === 0) return null;
  return prose`It is the main reason that ${trainList(ids)} missed ${agreeing(ids.length, "its time", "their times")}.`;
}
