import { sumBy } from "es-toolkit";
import { onlyAsFarAs, sourceNotes } from "../../../analysis/explaining.ts";
import type { SeatTurn } from "../../../core/explainer.ts";
import { SEATS } from "../../../core/episode.ts";
import { agreeing, joined, sentences } from "../../../text/phrases.ts";
import { counted, plainText, prose, tickLink, type Prose } from "../../../text/prose.ts";
import { earlierEdits, WHAT_IF_MARK } from "../../../core/edit.ts";
import { tickOfTurn } from "../episode.ts";
import { bodyOf, talkOf } from "../format/directive.ts";
import { NONE } from "../rules/grid.ts";
import { ordersInForce, sameOrder } from "../rules/orders.ts";
import { REASON_NAMES, Trains, type ReasonName } from "../rules/state.ts";
import { has, membersOf, trainId } from "../rules/trains.ts";
import { seatView } from "../seat-view.ts";
import { baselineFor, changesAt, resolveEdit } from "../experiments/changes.ts";
import type { ExplainerContext } from "./context.ts";
import { failureWords } from "./failures.ts";
import { shownSections } from "./shown.ts";
import { orderWords, punctuality, ticksText, trainLink, trainList } from "../words.ts";

/** What one train did in one turn. */
interface Stint {
  moves: number;
  blockedTicks: number;
  blockers: Set<string>;
  stops: Map<string, number>;
  departed: boolean;
  arrival: Prose | null;
  /** What it was doing when the turn ended. */
  last: ReasonName;
}

const STOPS: Partial<Record<ReasonName, string>> = {
  held: "held",
  parked: "parked",
  noRoute: "without a route",
  broken: "broken down",
};

const UNEVENTFUL: Partial<Record<ReasonName, string>> = {
  arrived: "had already arrived",
  crossing: "still crossing its cell",
};

export function describeTurn(context: ExplainerContext, turn: number): SeatTurn[] {
  const { episode, network, end, directives } = context;
  const checked = turn >= 1 && turn <= context.turnsPlayed;
  const known = checked || (context.partial && turn >= 1 && turn <= context.turnsRecorded);
  const stints = checked ? stintsOf(context, turn) : null;
  const [before, after] = [turn - 1, turn].map((through) => ordersInForce(episode, through));
  const changes = changesAt(earlierEdits(episode, resolveEdit), turn);
  const isEdited = (train: number) =>
    changes.some(
      (change) => "train" in change && change.train === train && sameOrder(change.order, after[train]),
    );
  const cutShort = context.partial && end.tick < tickOfTurn(episode, turn + 1);
  const unplayed = context.partial ? [] : ["This turn was not played."];

  return SEATS.map((seat) => {
    const directive = known ? directives.get(turn)?.[seat] : undefined;
    const body = directive && bodyOf(directive);
    const view = body?.view ?? (checked ? rebuiltView(context, turn, seat) : null);
    const trains = known ? membersOf(end.trainsOf(seat)) : [];
    const source = directive?.source ?? null;
    const failures = episode.failures.filter((failure) => failure.turn === turn && failure.slot === seat);
    return {
      seat,
      source,
      latencyMs: source === "llm" ? body?.latency_ms || null : null,
      failures: [
        ...failures.map(failureWords),
        ...sourceNotes(
          episode,
          seat,
          turn,
          source,
          source === "scripted" ? baselineFor(changes, seat) : null,
        ),
        ...(trains.some(isEdited) ? [editedWords(trains.filter(isEdited))] : []),
      ],
      decisions: trains.map((train) => ({
        subject: [trainLink(train)],
        value: prose`${orderWords(network, after[train])}${isEdited(train) ? WHAT_IF_MARK : ""}`,
        was:
          turn === 1 || sameOrder(before[train], after[train])
            ? null
            : plainText(orderWords(network, before[train])),
        result: stints && stintWords(stints[train]),
      })),
      radio: body?.say ?? "",
      notes: "",
      shown: view ? shownSections(context, view) : [],
      view,
      result: stints
        ? sentences(seatResult(trains.map((train) => stints[train])), cutShort && onlyAsFarAs(end.tick))
        : unplayed,
    };
  });
}

const editedWords = (trains: number[]): Prose =>
  prose`The ${agreeing(trains.length, "order", "orders")} to ${trainList(trains.map(trainId))} came from this what-if, not from the seat.`;

/** Links and what-ifs carry no views, but the world gives them back. */
function rebuiltView(context: ExplainerContext, turn: number, seat: number) {
  const previous = context.directives.get(turn - 1) ?? [];
  const says = SEATS.map((from) => (previous[from] ? talkOf(previous[from]).say : ""));
  return seatView(context.at(tickOfTurn(context.episode, turn)), seat, says);
}

function stintsOf(context: ExplainerContext, turn: number): Stint[] {
  const { episode, findings, end } = context;
  const stints = end.trains.map((): Stint => ({
    moves: 0,
    blockedTicks: 0,
    blockers: new Set(),
    stops: new Map(),
    departed: false,
    arrival: null,
    last: "notDue",
  }));
  const lastTick = Math.min(tickOfTurn(episode, turn + 1), findings.through);
  for (let tick = tickOfTurn(episode, turn) + 1; tick <= lastTick; tick++) {
    const world = context.at(tick);
    const { sets, reason, blocker } = world.state;
    stints.forEach((stint, train) => {
      const stop = STOPS[REASON_NAMES[reason[train]]];
      if (stop) stint.stops.set(stop, (stint.stops.get(stop) ?? 0) + 1);
      if (has(sets[Trains.moved], train)) stint.moves++;
      if (blocker[train] !== NONE) {
        stint.blockedTicks++;
        stint.blockers.add(trainId(blocker[train]));
      }
      if (has(sets[Trains.arrived], train)) {
        stint.arrival = prose`arrived at ${tickLink(tick, trainId(train))}, ${punctuality(world.ticksLate(train))}`;
      }
      stint.departed ||= has(sets[Trains.departed], train);
      stint.last = REASON_NAMES[reason[train]];
    });
  }
  return stints;
}

function stintWords({ moves, blockedTicks, blockers, stops, departed, arrival, last }: Stint): Prose {
  const words = joined(", ", [
    departed && ["departed"],
    moves > 0 && [`moved ${counted(moves, "cell")}`],
    ...[...stops].map(([stop, ticks]) => [`${stop} for ${ticksText(ticks)}`]),
    blockedTicks > 0 && prose`blocked for ${ticksText(blockedTicks)} by ${trainList([...blockers])}`,
    arrival,
  ]);
  return words.length > 0 ? words : [UNEVENTFUL[last] ?? "not yet due to depart"];
}

function seatResult(stints: Stint[]): Prose {
  if (stints.every(({ last, arrival }) => last === "arrived" && !arrival))
    return ["All its trains had already arrived."];
  const moves = sumBy(stints, (stint) => stint.moves);
  const blocked = sumBy(stints, ({ blockedTicks }) => blockedTicks);
  const arrived = stints.filter(({ arrival }) => arrival).length;
  const stood = blocked > 0 ? ` and stood blocked for ${ticksText(blocked)}` : "";
  return [`Its trains moved ${counted(moves, "cell")}${stood}.${arrived > 0 ? ` ${arrived} arrived.` : ""}`];
}
