import { once } from "es-toolkit";
import { fallbackNews, shortOfTimeNews } from "../../../analysis/fallbacks.ts";
import { runningCount } from "../../../analysis/series.ts";
import { newsOf, type Chip, type Dashboard, type FeedItem, type Graph } from "../../../core/dashboard.ts";
import { SEAT_COUNT, SEATS } from "../../../core/episode.ts";
import { seatLink } from "../../../text/phrases.ts";
import { counted, prose, quote, seatRef } from "../../../text/prose.ts";
import type { GridlockIncident } from "../analysis/incidents.ts";
import { NONE } from "../rules/city.ts";
import { DEFAULT_PLAN, LEVERS, type Lever } from "../rules/plan.ts";
import type { GridlockReplay } from "../types.ts";
import {
  changedLevers,
  districtLink,
  isDistrictLever,
  laneLink,
  LEVER_LABELS,
  leverText,
  settingsList,
} from "../words.ts";

const CHIP_LABELS: Partial<Record<Lever, Chip["label"]>> = {
  congestion_weight: ["weight", "wt"],
  patience: ["patience", "pat"],
  dispatch: ["dispatch", "disp"],
  spread: ["spread", "spr"],
  corridor: ["via", "via"],
  avoid: ["avoid", "avoid"],
};

/** Red lights alone give a jam index of about 25. */
const JAM_BAND = { label: "Jam index", warning: 45, severe: 70 };
/** In parcels: leads of this size come and go with the tie noise. */
const SMALL_LEAD = 8;

export function dashboardOf(replay: GridlockReplay): Dashboard {
  const { config, plans } = replay.episode;
  // Few plans name a district. A seat that never does needs no chip for it.
  const levers = SEATS.map((seat) =>
    LEVERS.filter((lever) => !isDistrictLever(lever) || plans.some((turn) => turn[seat][lever] !== NONE)),
  );
  return {
    goal: `Four fleets of ${counted(config.fleetSize, "van")} deliver parcels in one city, where a full street blocks the ones behind it. The fleet that delivers the most wins.`,
    key: [
      { look: "steady", label: "The plan in force" },
      { look: "changed", label: "Changed this turn" },
    ],
    chips: (tick) => SEATS.map((seat) => planChips(replay, seat, levers[seat], tick)),
    graph: once(() => graphOf(replay)),
    stories: () => [],
    feed: once(() => [...decisions(replay), ...troubles(replay)].sort((a, b) => a.tick - b.tick)),
  };
}

function planChips(replay: GridlockReplay, seat: number, levers: Lever[], tick: number): Chip[] {
  const { episode } = replay;
  const turn = Math.min(replay.turnAt(tick), episode.plans.length - 1);
  const plan = episode.plans[turn]?.[seat] ?? DEFAULT_PLAN;
  const before = episode.plans[turn - 1]?.[seat] ?? plan;
  return levers.map((lever) => {
    const changed = before[lever] !== plan[lever];
    const value = leverText(plan, lever);
    return {
      ref: seatRef(seat),
      look: changed ? "changed" : "steady",
      value,
      label: CHIP_LABELS[lever],
      title: `${LEVER_LABELS[lever]} ${value}${changed ? `, was ${leverText(before, lever)}` : ""}`,
    };
  });
}

function graphOf({ findings: { details, through }, ticks, outcome }: GridlockReplay): Graph {
  const parcels = details.deliveries.map((deliveries) => runningCount(deliveries, through));
  const totals = runningCount(details.deliveries.flat(), through);
  const lines = parcels.map((line) => line.map((count, tick) => count - totals[tick] / SEAT_COUNT));
  const furthest = (pick: typeof Math.min, least: number) =>
    pick(...lines.map((line) => line.reduce((a, b) => pick(a, b), least)));
  const jamIndex = totals.map(() => 0);
  details.jamIndices.forEach(({ tick, value }, index, all) =>
    jamIndex.fill(value, tick, all[index + 1]?.tick),
  );
  // After a fault the game scores every seat 0, whoever led.
  const seat = through === ticks ? outcome.wins.indexOf(true) : -1;
  const isCaught = (count: number, tick: number) =>
    parcels.some((line, other) => other !== seat && line[tick] >= count);
  return {
    label: "Lead in parcels",
    lines,
    span: [furthest(Math.min, -SMALL_LEAD), furthest(Math.max, SMALL_LEAD)],
    level: { label: "Mean", value: 0 },
    band: { ...JAM_BAND, values: jamIndex },
    decidedBy: ticks,
    lead: seat < 0 ? null : { seat, since: parcels[seat].findLastIndex(isCaught) + 1 },
  };
}

function* decisions({ episode, findings }: GridlockReplay): Generator<FeedItem> {
  for (const [turn, plans] of episode.plans.entries()) {
    const tick = turn * episode.turnTicks;
    if (tick >= findings.through) return;
    for (const [seat, plan] of plans.entries()) {
      const who = seatLink(episode, seat);
      const before = episode.plans[turn - 1]?.[seat];
      const changes = changedLevers(before ?? plan, plan);
      if (changes.length > 0)
        yield { tick, seat, tone: "neutral", text: prose`${who} sets ${settingsList(plan, changes)}` };
      // A baseline says the same thing turn after turn.
      if (plan.say !== "" && plan.say !== before?.say)
        yield { tick, seat, tone: "radio", text: prose`${who}: “${quote(plan.say)}”` };
    }
  }
}

function* troubles({ episode, findings }: GridlockReplay): Generator<FeedItem> {
  for (const incident of findings.incidents as GridlockIncident[]) {
    if (incident.kind === "ring")
      yield newsOf(incident, "severe", prose`A ring of full lanes closes at ${laneLink(incident.lanes[0])}`);
    if (incident.kind === "gridlock")
      yield newsOf(incident, "severe", prose`Gridlock in ${districtLink(incident.district)}`);
    if (incident.kind === "spillback")
      yield newsOf(incident, "warning", prose`Queues spill back behind ${laneLink(incident.rootLane)}`);
    if (incident.kind === "fallback") yield fallbackNews(episode, incident);
  }
  for (const { type, t } of episode.clockEvents) {
    if (type === "budget_guard" && t <= findings.through) yield shortOfTimeNews(t);
  }
}
