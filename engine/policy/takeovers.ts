/** Makes sense of who is to play which seat, and when. */
import { AS_RECORDED, type Edit } from "../core/edit.ts";
import { SEAT_COUNT, SEATS } from "../core/episode.ts";
import { badEdit, badSetting } from "../core/errors.ts";
import type { Takeover } from "../core/fork.ts";
import { REPLY } from "../core/handovers.ts";
import type { Replay } from "../core/replay.ts";
import { findSeat, findSeats } from "../core/seats.ts";
import type { PolicyChoice } from "./contract.ts";
import { quoteChoice } from "./naming.ts";
import { settled, type Seating } from "./seating.ts";

export interface Handovers {
  /** Each is `6-:Alpha=POLICY`, or `["6-:Alpha", policy]`. */
  policies?: (string | [when: string, policy: PolicyChoice])[];
  /** Each is `["7:Alpha", text]`. */
  replies?: [when: string, text: string][];
  /** Lets scripted seats react to the change. */
  redecide?: boolean;
}

const baselineIn = ({ baselines }: Seating, choice: PolicyChoice): string | undefined =>
  baselines.find((name) => typeof choice === "string" && name === choice.toLowerCase());

/** For a new episode: a baseline for every seat, and the users' policies that play in place of some. */
export async function fillSeats(seating: Seating, firstTurn: number, seats?: PolicyChoice[]) {
  const [usual] = seating.baselines;
  const given = seats ?? [usual];
  const choices = given.length === 1 ? SEATS.map(() => given[0]) : given;
  if (choices.length !== SEAT_COUNT) {
    const choice = `${seating.baselines.join(", ")} or a policy of your own`;
    throw badSetting(`There are four seats, not ${choices.length}. Name ${choice} for each, or one for all.`);
  }
  seating.expect(choices);
  const takeovers = await settled(
    choices.flatMap((choice, seat) =>
      baselineIn(seating, choice) ? [] : seating.start(choice, { seat, turn: firstTurn, lasting: true }),
    ),
  );
  return { baselines: choices.map((choice) => baselineIn(seating, choice) ?? usual), takeovers };
}

/** For a what-if. Handing a seat to a baseline is an ordinary edit. */
export async function handOver(
  seating: Seating,
  parent: Replay,
  { policies = [], replies = [], redecide = false }: Handovers,
) {
  const recording = { episode: parent.episode, redecide };
  const edits: Edit[] = [];
  const takeovers: Takeover[] = [];
  const entries = policies.map((entry) =>
    typeof entry === "string" ? splitAtSeat(entry, "6-:Alpha=POLICY") : entry,
  );
  seating.expect(entries.map(([, choice]) => choice));
  for (const [when, choice] of entries) {
    const { who, turn, lasting } = splitWhen(parent, when);
    const value = choice === AS_RECORDED ? choice : baselineIn(seating, choice);
    for (const seat of findSeats(parent.episode, who)) {
      if (value) edits.push({ turn, lasting, subject: parent.episode.seats[seat].alias, value });
      else takeovers.push(await seating.start(choice, { seat, turn, lasting }, recording));
    }
  }
  const answers: Takeover[] = [];
  for (const [when, text] of replies) {
    const tenure = turnAndSeat(parent, when);
    if (tenure.lasting) throw badEdit(`A reply is for one turn. Leave the dash out of ${when}.`);
    answers.push(await seating.start({ name: REPLY, decide: () => text }, { ...tenure, isReply: true }));
  }
  return { edits, takeovers, answers };
}

export function splitAtSeat(text: string, example: string): [when: string, what: string] {
  const match = /^(\d+-?:[^=]+)=(.+)$/s.exec(text);
  if (match) return [match[1], match[2]];
  throw badEdit(`${quoteChoice(text)} names no turn and seat. Write it as ${example}.`);
}

function splitWhen(replay: Replay, when: string) {
  const match = /^(\d+)(-?):(.+)$/s.exec(when);
  if (!match) throw badEdit(`${JSON.stringify(when.slice(0, 60))} is no turn and seat. Write it as 7:Alpha.`);
  const turn = Number(match[1]);
  replay.checkCanForkAt(turn);
  return { turn, lasting: match[2] === "-", who: match[3] };
}

export function turnAndSeat(replay: Replay, when: string) {
  const { who, ...tenure } = splitWhen(replay, when);
  return { ...tenure, seat: findSeat(replay.episode, who) };
}
