import type { Conversation, Protocol } from "../../../core/protocol.ts";
import type { Recorder } from "../../../core/turn-loop.ts";
import { cut } from "../../../policy/text.ts";
import { tickOfTurn, type FlatlandEpisode } from "../episode.ts";
import { editOf } from "../experiments/changes.ts";
import { FELL_BACK } from "../format/chats.ts";
import { talkOf } from "../format/directive.ts";
import type { FlatlandRecorder } from "../recorder.ts";
import { FIRST_TURN } from "../rules/config.ts";
import { networkNamed } from "../rules/network.ts";
import { ordersInForce, sameOrder } from "../rules/orders.ts";
import { Status } from "../rules/state.ts";
import { membersOf } from "../rules/trains.ts";
import { seatView } from "../seat-view.ts";
import type { FlatlandTypes } from "../types.ts";
import { briefingOf } from "./briefing.ts";
import { mapDataOf, railTablesOf } from "./map-data.ts";
import { railMapFrom, type RailTables } from "./rail-map.ts";
import { entryOf, readReply, UNREADABLE } from "./reply.ts";
import type { FlatlandView } from "./types.ts";

/** The game's limit for a registration. The mark keeps the whole name. */
const LONGEST_LABEL = 64;

export const flatlandProtocol: Protocol<FlatlandTypes> = {
  briefing: ({ map }) => briefingOf(networkNamed(map)),
  map: {
    dataOf: ({ map }) => mapDataOf(networkNamed(map)),
    tablesOf: ({ map }) => railTablesOf(networkNamed(map)),
    from: (tables) => railMapFrom(tables as RailTables),
  },
  deadlines: [9, 4],
  replyKeys: ["orders", "say", "notes"],
  keepsNotes: true,
  enrol,
  converse,
  unreadable: UNREADABLE,

  read(world, seat, _, text) {
    const reply = readReply(world, seat, text);
    if (!reply) return null;
    const { orders, unnamed, say, notes, rejections } = reply;
    const talk = { say, unnamed, rejected: rejections.length, latencyMs: 0, failures: [] };
    return { decision: { source: "llm", policy: null, orders, ...talk }, rejections, notes };
  },

  replyOf(replay, seat, turn) {
    const { episode } = replay;
    const directive = episode.directives.findLast((made) => made.turn === turn && made.seat === seat);
    const tick = tickOfTurn(episode, turn);
    const world = replay.cursor().seek(tick);
    const standing = ordersInForce(episode, turn);
    // An order to a train that has arrived would be rejected.
    const open = membersOf(world.trainsOf(seat)).filter(
      (train) => !replay.trusts(tick) || world.state.status[train] !== Status.arrived,
    );
    return {
      orders: open.map((train) => entryOf({ ...standing[train], train })),
      say: directive ? talkOf(directive).say : "",
    };
  },

  editsFor(episode, _, turn, { orders }) {
    const recorded = ordersInForce(episode, turn);
    return orders
      .filter((order) => !sameOrder(order, recorded[order.train]))
      .map(({ train, ...order }) => editOf({ turn, lasting: false, train, order }));
  },
};

function enrol(episode: FlatlandEpisode, seat: number, name: string, turn: number): FlatlandEpisode {
  const seats = episode.seats.with(seat, { ...episode.seats[seat], name, kind: "llm" });
  const tick = tickOfTurn(episode, turn);
  const fromStart = turn === FIRST_TURN;
  return {
    ...episode,
    seats,
    presentation: { ...episode.presentation, players: seats.map(({ name }) => ({ name })) },
    registrations: [
      ...episode.registrations.filter((earlier) => earlier.slot !== seat || earlier.tick < tick),
      {
        slot: seat,
        policy: cut(name, LONGEST_LABEL),
        kind: "llm" as const,
        baseline: "yielder" as const,
        tick,
        afterOrders: false,
      },
    ].sort((a, b) => a.tick - b.tick || a.slot - b.slot),
    deadSeats: fromStart ? episode.deadSeats.with(seat, false) : episode.deadSeats,
    ordersRejected: fromStart ? episode.ordersRejected.with(seat, 0) : episode.ordersRejected,
  };
}

function converse(recorder: Recorder<FlatlandTypes>): Conversation<FlatlandTypes> {
  return {
    view(seat, _, notes): FlatlandView {
      const { simulation, says } = recorder as FlatlandRecorder;
      return { ...seatView(simulation, seat, says), your_notes: notes };
    },

    conclude(slot, turn, decision, exchange) {
      const failures = exchange.failures.map(({ cause, detail }, index) => {
        return { turn, slot, attempt: index + 1, cause, detail };
      });
      if (decision.source === "fallback") failures.push({ ...failures.at(-1)!, detail: FELL_BACK });
      return { ...decision, latencyMs: exchange.latencyMs, failures };
    },
  };
}
