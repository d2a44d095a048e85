import { mapValues, once } from "es-toolkit";
import { fallbackNews, shortOfTimeNews } from "../../../analysis/fallbacks.ts";
import { runningCount } from "../../../analysis/series.ts";
import {
  lookAt,
  newsOf,
  type Dashboard,
  type FeedItem,
  type Graph,
  type Look,
  type Story,
} from "../../../core/dashboard.ts";
import { SEATS } from "../../../core/episode.ts";
import { counted, link, prose, quote } from "../../../text/prose.ts";
import { CONDITION_LABELS, conditionOf, statesOf } from "../analysis/conditions.ts";
import { deadlockCell, type FlatlandIncident } from "../analysis/incidents.ts";
import { Knot, knotMayHaveChanged } from "../analysis/knots.ts";
import { tickOfTurn } from "../episode.ts";
import { Reason, Status, Trains } from "../rules/state.ts";
import { membersOf, trainId } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import type { ExplainerContext } from "./context.ts";
import { founderIds } from "./incidents.ts";
import { dispatcherLink, punctuality, trainLink, trainList, within } from "../words.ts";

const LOOKS: Record<keyof typeof CONDITION_LABELS, Look> = {
  held: "paused",
  broken: "broken",
  blocked: "blocked",
  trapped: "trapped",
  deadlocked: "locked",
};

const KEY: Dashboard["key"] = [
  { look: "idle", label: "Not yet due" },
  { look: "moving", label: "Running" },
  ...Object.values(mapValues(LOOKS, (look, state) => ({ look, label: CONDITION_LABELS[state] }))),
  { look: "scored", label: "Arrived on time" },
  { look: "missed", label: "Arrived late" },
];

export function dashboardOf(context: ExplainerContext): Dashboard {
  const { trains, config } = context.end;
  const stories = once(() => storiesOf(context));
  const chipOf = (story: Story, tick: number) => {
    const look = lookAt(story, tick);
    const { label } = KEY.find((entry) => entry.look === look)!;
    return { ref: story.ref, look, value: story.ref.slice(1), title: `${story.ref}: ${label.toLowerCase()}` };
  };
  return {
    goal: `Four dispatchers run ${trains.length} trains on one railway, where two that meet head-on block each other. They all win together if at least ${counted(config.parOnTime, "train arrives", "trains arrive")} on time, which is called par.`,
    key: KEY,
    chips: (tick) =>
      SEATS.map((seat) => stories().flatMap((story) => (story.seat === seat ? chipOf(story, tick) : []))),
    graph: once(() => graphOf(context)),
    stories,
    feed: once(() =>
      [...radio(context), ...arrivalNews(context), ...troubles(context)].sort((a, b) => a.tick - b.tick),
    ),
  };
}

function lookOf(world: World, knot: Knot, train: number): Look {
  const [state] = statesOf(conditionOf(world, knot, train));
  return state ? LOOKS[state] : world.state.reason[train] === Reason.notDue ? "idle" : "moving";
}

function storiesOf({ replay, findings, end }: ExplainerContext): Story[] {
  const cursor = replay.cursor();
  const knot = new Knot(cursor.simulation);
  const spells = end.trains.map((): Story["spells"] => []);
  for (let tick = 1; tick <= findings.through; tick++) {
    const world = cursor.seek(tick);
    const { sets } = world.state;
    if (knotMayHaveChanged(world)) knot.update();
    for (const train of membersOf(sets[Trains.waiting] | sets[Trains.onGrid] | sets[Trains.arrived])) {
      const look = lookOf(world, knot, train);
      const last = spells[train].at(-1);
      if (last?.look === look) last.through = tick;
      else spells[train].push({ look, through: tick });
    }
  }
  return end.trains.map(({ seat, scheduledArrival }, train) => ({
    ref: trainId(train),
    seat,
    spells: spells[train],
    deadline: scheduledArrival,
    ending:
      end.state.status[train] !== Status.arrived ? null : end.ticksLate(train) > 0 ? "missed" : "scored",
  }));
}

function graphOf({ findings, end }: ExplainerContext): Graph {
  const { sets, movedAt } = end.state;
  const arrivals = membersOf(sets[Trains.onTime]).map((train) => movedAt[train]);
  return {
    label: "On time so far",
    lines: [runningCount(arrivals, findings.through)],
    span: [0, end.trains.length],
    level: { label: "Par", value: end.config.parOnTime },
    band: null,
    lead: null,
    decidedBy: Math.max(...end.trains.map(({ scheduledArrival }) => scheduledArrival)),
  };
}

const radio = ({ radioCalls }: ExplainerContext): FeedItem[] =>
  radioCalls.map(({ tick, seat, say }) => ({
    tick,
    seat,
    tone: "radio",
    text: prose`${dispatcherLink(seat)}: “${quote(say)}”`,
  }));

const arrivalNews = ({ end, arrivals, parMaker }: ExplainerContext): FeedItem[] =>
  arrivals.map((train) => ({
    tick: end.state.movedAt[train],
    seat: end.trains[train].seat,
    tone: end.ticksLate(train) > 0 ? "neutral" : "good",
    text: prose`${trainLink(train)} arrives ${punctuality(end.ticksLate(train))}${train === parMaker ? ", which makes par" : ""}`,
  }));

function* troubles(context: ExplainerContext): Generator<FeedItem> {
  const { deadlocks, findings, network, episode, turnsPlayed } = context;
  for (const deadlock of deadlocks) {
    const { endTick, freedBy } = deadlock;
    yield newsOf(
      deadlock,
      "severe",
      prose`${trainList(founderIds(deadlock))} deadlock ${within(network, deadlockCell(deadlock))}`,
    );
    if (endTick !== null && freedBy !== null)
      yield {
        tick: endTick,
        seat: null,
        tone: "neutral",
        text: prose`${link(freedBy)} gets out of its deadlock`,
      };
  }
  for (const incident of findings.incidents as FlatlandIncident[]) {
    if (incident.kind === "breakdown")
      yield newsOf(incident, "neutral", prose`${link(incident.focus)} breaks down`);
    if (incident.kind === "fallback") yield fallbackNews(episode, incident);
  }
  const guard = episode.budgetGuard;
  if (guard && guard.turn <= turnsPlayed) yield shortOfTimeNews(tickOfTurn(episode, guard.turn));
}
