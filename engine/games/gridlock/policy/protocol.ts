import type { Recorder } from "../../../core/turn-loop.ts";
import type { Decide, DecisionContext } from "../../../policy/contract.ts";
import type { Conversation, Protocol } from "../../../core/protocol.ts";
import type { GridlockRecorder } from "../recorder.ts";
import { isDistrictLever, leverText } from "../words.ts";
import { DEFAULT_PLAN, LEVERS, planFields, type Lever } from "../rules/plan.ts";
import { followHeadlines, seatView, type SeatView } from "../seat-view.ts";
import type { GridlockTypes } from "../types.ts";
import { FIELDS, readReply, UNREADABLE, type Reply } from "./reply.ts";

export type GridlockPolicy = Decide<SeatView, Reply, DecisionContext<null, null>>;

export const gridlockProtocol: Protocol<GridlockTypes> = {
  briefing: () => null,
  deadlines: [14, 6],
  replyKeys: FIELDS,
  keepsNotes: false,
  converse,
  unreadable: UNREADABLE,

  enrol: (episode, seat, name) => ({
    ...episode,
    players: episode.players.with(seat, { name, kind: "llm" }),
    seats: episode.seats.with(seat, { ...episode.seats[seat], name, kind: "llm" }),
  }),

  read({ schedule }, seat, turn, text) {
    const reply = readReply(schedule[turn - 1]?.[seat] ?? DEFAULT_PLAN, text);
    if (!reply) return null;
    const { plan, rejections } = reply;
    return { decision: { source: "llm", policy: null, plan, failures: [] }, rejections };
  },

  replyOf({ episode: { plans } }, seat, turn) {
    if (!plans[turn]) return null;
    const fields = planFields(plans[turn][seat]);
    // In a reply, null would keep the district of the turn before.
    return { ...fields, corridor: fields.corridor ?? "none", avoid: fields.avoid ?? "none" };
  },

  editsFor({ plans, seats, whatIf }, seat, turn, { plan }) {
    const subjectOf = (lever: Lever) => `${seats[seat].alias}.${lever}`;
    const changed = LEVERS.filter((lever) => plans[turn] && plan[lever] !== plans[turn][seat][lever]);
    // An edit that names a district may have cleared the other, which would come back once it is replaced.
    const replacesDistrict = changed.some(
      (lever) =>
        isDistrictLever(lever) && whatIf?.some((text) => text.startsWith(`${turn}:${subjectOf(lever)}=`)),
    );
    return LEVERS.filter(
      (lever) => changed.includes(lever) || (replacesDistrict && isDistrictLever(lever)),
    ).map((lever) => ({ turn, lasting: false, subject: subjectOf(lever), value: leverText(plan, lever) }));
  },
};

function converse(recorder: Recorder<GridlockTypes>): Conversation<GridlockTypes> {
  const { episode, simulation, headlines } = recorder as GridlockRecorder;
  followHeadlines(simulation.state, headlines);
  return {
    view: (seat) => seatView(simulation, seat, [...headlines]),

    conclude: (seat, turn, decision, { failures, latencyMs }) => ({
      ...decision,
      plan: { ...decision.plan, latency_ms: latencyMs },
      failures: failures.map(({ cause, detail }, index) => {
        return {
          type: "fallback",
          t: turn * episode.turnTicks,
          turn,
          seat,
          attempt: index + 1,
          cause,
          detail,
        };
      }),
    }),
  };
}
