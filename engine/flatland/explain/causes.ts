import { sumBy } from "es-toolkit";
import type { PostMortem } from "../../analysis/explainer.ts";
import type { LedgerRow } from "../../analysis/findings.ts";
import { ticksByCause } from "../../analysis/ledger.ts";
import { SEATS } from "../../replay/episode.ts";
import { agreeing, sentences, shares } from "../../text/phrases.ts";
import { counted, link, moment, prose, type Prose } from "../../text/prose.ts";
import type { Deadlock } from "../analysis/incidents.ts";
import { Count } from "../rules/state.ts";
import { trainId, trainIndex } from "../rules/trains.ts";
import type { Casebook } from "./casebook.ts";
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
export function rankedCauses(casebook: Casebook): RankedCause[] {
  const { deadlocks } = casebook;
  const told = deadlocks.length > MOST_DEADLOCKS_TOLD ? MOST_DEADLOCKS_TOLD - 1 : MOST_DEADLOCKS_TOLD;
  const causes = [
    ...deadlocks.slice(0, told).map((deadlock) => deadlockCause(casebook, deadlock)),
    ...(deadlocks.length > told ? [lesserDeadlocks(casebook, deadlocks.slice(told))] : []),
    holds(casebook),
    breakdowns(casebook),
    traffic(casebook),
    detours(casebook),
  ];
  return causes.filter(({ cost }) => cost > 0).sort((a, b) => b.cost - a.cost);
}

function deadlockCause(casebook: Casebook, deadlock: Deadlock): RankedCause {
  const { victims, cost, startTick, focus } = deadlock;
  return {
    title: deadlockTitle(casebook, deadlock),
    text: sentences(
      deadlockCourse(casebook, deadlock),
      victims.length > 0 && prose`${trainList(victims)} queued behind it.`,
    ),
    cost,
    tick: startTick,
    ref: focus,
  };
}

function lesserDeadlocks(casebook: Casebook, deadlocks: Deadlock[]): RankedCause {
  const [dearest] = deadlocks;
  return {
    title: [counted(deadlocks.length, "more deadlock")],
    text: sentences(
      prose`The dearest: ${deadlockTitle(casebook, dearest)}.`,
      deadlockCourse(casebook, dearest),
    ),
    cost: sumBy(deadlocks, ({ cost }) => cost),
    tick: dearest.startTick,
    ref: dearest.focus,
  };
}

function holds(casebook: Casebook): RankedCause {
  const { ledger } = casebook.findings;
  const bySeat = SEATS.map((seat) =>
    sumBy(ledger, (row) => (row.seat === seat ? row.causes.held : 0) + row.faults.behindHeld[seat]),
  );
  return spellCause(
    casebook,
    "hold",
    "Holds and parking",
    prose`${ownAndBehind(ledger, "hold", "stopped by order")}. By whose order: ${shares(casebook.episode, bySeat)}.`,
  );
}

function breakdowns(casebook: Casebook): RankedCause {
  const count = casebook.end.state.counts[Count.malfunctions];
  const opening = prose`There ${agreeing(count, "was", "were")} ${count}. ${ownAndBehind(casebook.findings.ledger, "breakdown", "broken down outside deadlocks")}.`;
  return spellCause(casebook, "breakdown", "Breakdowns", opening);
}

const traffic = (casebook: Casebook): RankedCause =>
  spellCause(casebook, "traffic", "Ordinary traffic", [
    "Trains waited behind slower ones, or for oncoming ones to clear single track.",
  ]);

function detours(casebook: Casebook): RankedCause {
  const { ledger, details } = casebook.findings;
  const worst = ledger.reduce((a, b) => (b.causes.detoured > a.causes.detoured ? b : a));
  const tick = details.firstDetourAt[trainIndex(worst.id)];
  const opening = prose`Orders sent trains the long way round. ${link(worst.ref)} lost most, ${ticksText(worst.causes.detoured)}, leaving its shortest route at ${moment(tick, worst.ref)}.`;
  const text = sentences(opening, mainCauseFor(casebook, "detour"));
  return { title: ["Detours"], text, cost: ticksByCause(ledger, "detoured"), tick, ref: worst.ref };
}

function ownAndBehind(ledger: LedgerRow[], family: Family, state: string): Prose {
  const [own, behind] = FAMILIES[family].map((id) => ticksByCause(ledger, id));
  return prose`Trains spent ${ticksText(own)} ${state}${behind > 0 ? prose`, and others spent ${ticksText(behind)} queued behind them` : ""}`;
}

/** A family of delay, which leads to its longest spell. */
function spellCause(casebook: Casebook, family: Family, title: string, opening: Prose): RankedCause {
  const { ledger, details } = casebook.findings;
  const { train, startTick, ticks } = details.longestSpells[FAMILIES[family][0]];
  const ref = trainId(train);
  const longest = prose`The longest stop was ${trainLink(train)}'s, ${ticksText(ticks)} from ${moment(startTick, ref)}.`;
  return {
    title: [title],
    text: sentences(opening, ticks > 0 && longest, mainCauseFor(casebook, family)),
    cost: sumBy(ledger, (row) => ticksOf(row, family)),
    tick: startTick,
    ref,
  };
}

/** Names the trains that missed their time and lost more to this family than to any other. */
function mainCauseFor({ findings, end }: Casebook, family: Family): Prose | null {
  const families = Object.keys(FAMILIES) as Family[];
  const ids = findings.ledger
    .filter((row, train) => end.ticksLate(train) > 0 && ticksOf(row, family) > 0)
    .filter((row) => families.reduce((a, b) => (ticksOf(row, b) > ticksOf(row, a) ? b : a)) === family)
    .map(({ id }) => id);
  if (ids.length === 0) return null;
  return prose`It is the main reason that ${trainList(ids)} missed ${agreeing(ids.length, "its time", "their times")}.`;
}
