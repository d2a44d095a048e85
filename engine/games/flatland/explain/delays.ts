import { maxBy, sumBy } from "es-toolkit";
import type { Delay } from "../../../core/explainer.ts";
import { ticksByCause, type LedgerRow } from "../../../core/findings.ts";
import { SEATS } from "../../../core/episode.ts";
import { agreeing, sentences, shares } from "../../../text/phrases.ts";
import { counted, link, prose, tickLink, type Prose } from "../../../text/prose.ts";
import type { Deadlock } from "../analysis/incidents.ts";
import { Count } from "../rules/state.ts";
import { trainId, trainIndex } from "../rules/trains.ts";
import type { ExplainerContext } from "./context.ts";
import { deadlockCourse, deadlockTitle } from "./incidents.ts";
import { ticksText, trainLink, trainList } from "../words.ts";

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

/** Every tick of delay, in a few entries, the most ticks first. What each cost in trains is for the review to find. */
export function delays(context: ExplainerContext): Delay[] {
  const { deadlocks } = context;
  const told = deadlocks.length > MOST_DEADLOCKS_TOLD ? MOST_DEADLOCKS_TOLD - 1 : MOST_DEADLOCKS_TOLD;
  const causes = [
    ...deadlocks.slice(0, told).map((deadlock) => deadlockDelay(context, deadlock)),
    ...(deadlocks.length > told ? [lesserDeadlocks(context, deadlocks.slice(told))] : []),
    holds(context),
    breakdowns(context),
    traffic(context),
    detours(context),
  ];
  return causes.filter(({ cost }) => cost > 0).sort((a, b) => b.cost - a.cost);
}

function deadlockDelay(context: ExplainerContext, deadlock: Deadlock): Delay {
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

function lesserDeadlocks(context: ExplainerContext, deadlocks: Deadlock[]): Delay {
  const [first] = deadlocks;
  return {
    // Together they may outrank a deadlock that is told alone, so they are not "more".
    title: [counted(deadlocks.length, "other deadlock")],
    text: sentences(prose`Among them: ${deadlockTitle(context, first)}.`, deadlockCourse(context, first)),
    cost: sumBy(deadlocks, ({ cost }) => cost),
    tick: first.startTick,
    ref: first.focus,
  };
}

function holds(context: ExplainerContext): Delay {
  const { ledger } = context.findings;
  const bySeat = SEATS.map((seat) =>
    sumBy(ledger, (row) => (row.seat === seat ? row.causes.held : 0) + row.faults.behindHeld[seat]),
  );
  return spellDelay(
    context,
    "hold",
    "Holds and parking",
    prose`${ownAndBehind(ledger, "hold", "stopped by order")}. By the stopped train's seat: ${shares(context.episode, bySeat)}.`,
  );
}

function breakdowns(context: ExplainerContext): Delay {
  const count = context.end.state.counts[Count.malfunctions];
  const opening = prose`There ${agreeing(count, "was", "were")} ${count}. ${ownAndBehind(context.findings.ledger, "breakdown", "broken down")}.`;
  return spellDelay(context, "breakdown", "Breakdowns", opening);
}

const traffic = (context: ExplainerContext): Delay =>
  spellDelay(
    context,
    "traffic",
    "Queues behind moving trains",
    prose`Trains spent ${ticksText(ticksByCause(context.findings.ledger, "behindTraffic"))} in queues whose head was on the move.`,
  );

function detours(context: ExplainerContext): Delay {
  const { ledger, details } = context.findings;
  const worst = maxBy(ledger, ({ causes }) => causes.detoured)!;
  const tick = details.firstDetourAt[trainIndex(worst.id)];
  const text = prose`Orders sent trains the long way round. ${link(worst.ref)} spent longest out of its way, ${ticksText(worst.causes.detoured)} in all, and first left its shortest route at ${tickLink(tick, worst.ref)}.`;
  return { title: ["Detours"], text, cost: ticksByCause(ledger, "detoured"), tick, ref: worst.ref };
}

function ownAndBehind(ledger: LedgerRow[], family: Family, state: string): Prose {
  const [own, behind] = FAMILIES[family].map((id) => ticksByCause(ledger, id));
  return prose`Away from deadlocks, trains spent ${ticksText(own)} ${state}${behind > 0 ? prose`, and others spent ${ticksText(behind)} queued behind them` : ""}`;
}

/** A family of delay, which leads to its longest spell. */
function spellDelay(context: ExplainerContext, family: Family, title: string, opening: Prose): Delay {
  const { ledger, details } = context.findings;
  const { train, startTick, ticks } = details.longestSpells[FAMILIES[family][0]];
  const ref = trainId(train);
  const longest = prose`The longest such spell was ${trainLink(train)}'s, ${ticksText(ticks)} from ${tickLink(startTick, ref)}.`;
  return {
    title: [title],
    text: sentences(opening, ticks > 0 && longest),
    cost: sumBy(ledger, (row) => ticksOf(row, family)),
    tick: startTick,
    ref,
  };
}
