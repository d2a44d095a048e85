import { groupBy } from "es-toolkit";
import { SEATS } from "../../../core/episode.ts";
import { InputError } from "../../../core/errors.ts";
import { changesBehind, refuseClashes } from "../../../analysis/edit-lists.ts";
import { formatEdit } from "../../../core/edit.ts";
import type { Fork } from "../../../core/experiments.ts";
import { tickOfTurn, withoutChecks, type FlatlandEpisode } from "../episode.ts";
import { directivesByTurn, makeDirective, talkOf, type Directive } from "../format/directive.ts";
import { baselineOrders, type Baseline } from "../rules/baselines.ts";
import type { Order, OrdersRecord } from "../rules/orders.ts";
import { FlatlandSimulation } from "../rules/simulation.ts";
import type { FlatlandReplay } from "../types.ts";
import { baselineFor, changesAt, editOf, resolveEdit, type DispatchEdit } from "./changes.ts";

/** The last turn that was played from a state we trust, or 0. */
export function lastForkableTurn(replay: FlatlandReplay): number {
  const { episode, findings } = replay;
  if (replay.status !== "diverged") return Math.ceil(findings.through / episode.turnTicks);
  const cursor = replay.cursor();
  const { ended, tick } = cursor.seek(findings.through);
  return cursor.trusted ? Math.floor((tick - Number(ended)) / episode.turnTicks) + 1 : 0;
}

export function fork(replay: FlatlandReplay, { edits, redecide }: Fork): FlatlandEpisode {
  const { episode } = replay;
  const changes = edits.map((edit) => resolveEdit(episode, edit));
  refuseClashes(changes.map(editOf));
  const firstTurn = changes.reduce((first, { turn }) => Math.min(first, turn), Infinity);
  const lastTurn = lastForkableTurn(replay);
  if (changes.length > 0 && firstTurn > lastTurn) {
    const why =
      replay.status === "diverged" ? "lies past the last check that this replay passed" : "was never played";
    const next = lastTurn > 0 ? `Choose a turn from 1 to ${lastTurn}.` : "This replay has no turn to change.";
    throw new InputError("bad-edit", `Turn ${firstTurn} ${why}. ${next}`);
  }
  // Seats that decide afresh would otherwise undo the edits that the mark still lists.
  const kept = redecide ? changesBehind(episode, resolveEdit) : [];
  return {
    ...rewrite(episode, [...kept, ...changes], firstTurn, redecide),
    whatIf: [...(episode.whatIf ?? []), ...changes.map(editOf).map(formatEdit)],
  };
}

/** Plays the episode with changed decisions from `firstTurn` on. Of two changes to one thing, the later counts. */
export function rewrite(
  episode: FlatlandEpisode,
  changes: DispatchEdit[],
  firstTurn: number,
  redecide = false,
): FlatlandEpisode {
  const recordedOrders = groupBy(episode.orders, ({ turn }) => turn);
  const recordedDirectives = directivesByTurn(episode.directives);
  const lastRecordedTurn = episode.orders.reduce((last, { turn }) => Math.max(last, turn), 0);
  const simulation = new FlatlandSimulation({ ...episode, orders: [] });
  const orders: OrdersRecord[] = [];
  const directives: Directive[] = [];

  for (let turn = 1; !simulation.ended || turn <= lastRecordedTurn; turn++) {
    const inForce = turn >= firstTurn ? changesAt(changes, turn) : [];
    const overrides = new Map<number, Order>();
    for (const seat of SEATS) {
      const recorded = recordedDirectives.get(turn)?.[seat];
      const handedTo = baselineFor(inForce, seat);
      const baseline = handedTo ?? (redecide && turn > firstTurn ? scriptOf(episode, seat, recorded) : null);
      const decides = baseline && !simulation.ended;
      if (decides)
        for (const order of baselineOrders(simulation, seat, baseline)) overrides.set(order.train, order);
      if (decides && (handedTo || !recorded))
        directives.push(makeDirective({ turn, seat, source: "scripted" }));
      else if (recorded)
        directives.push(turn < firstTurn ? recorded : makeDirective(recorded, talkOf(recorded)));
    }
    for (const change of inForce) if ("train" in change) overrides.set(change.train, change.order);

    for (const record of overridden(
      recordedOrders[turn] ?? [],
      overrides,
      turn,
      episode.config.trainsPerSeat,
    )) {
      simulation.schedule(record);
      orders.push(record);
    }
    while (!simulation.ended && simulation.tick < tickOfTurn(episode, turn + 1)) simulation.advance();
  }

  const decided = directivesByTurn(directives);
  const failures = episode.failures.filter(
    ({ turn, slot }) => decided.get(turn)?.[slot]?.source !== "scripted",
  );
  return { ...episode, ...withoutChecks(), orders, directives, failures };
}

/** The baseline that played a seat's turn, or that would have, past the end of the recording. */
function scriptOf(episode: FlatlandEpisode, seat: number, recorded: Directive | undefined): Baseline | null {
  if (recorded?.source === "fallback") return "yielder";
  const registration = episode.registrations.findLast(({ slot }) => slot === seat);
  if (recorded) return recorded.source === "scripted" ? (registration?.baseline ?? "yielder") : null;
  if (registration) return registration.kind === "scripted" ? registration.baseline : null;
  return episode.deadSeats[seat] ? "yielder" : null;
}

/** A turn's records with some trains' orders replaced, or added where the recording has none. */
function overridden(
  records: OrdersRecord[],
  overrides: Map<number, Order>,
  turn: number,
  trainsPerSeat: number,
): OrdersRecord[] {
  const missing = new Map(overrides);
  const replaced = records.map((record) => ({
    ...record,
    orders: record.orders.map((order) => {
      missing.delete(order.train);
      return { ...order, ...overrides.get(order.train) };
    }),
  }));
  const added = SEATS.map((seat) => ({
    turn,
    seat,
    orders: [...missing]
      .filter(([train]) => Math.floor(train / trainsPerSeat) === seat)
      .map(([train, { verb, arg }]) => ({ train, verb, arg })),
  }));
  return [...replaced, ...added.filter((record) => record.orders.length > 0)];
}
