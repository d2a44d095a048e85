import { uniqBy } from "es-toolkit";
import { refuseClashes } from "./combine.ts";
import {
  AS_RECORDED,
  earlierEdits,
  firstTurnOf,
  formatEdit,
  isInForce,
  parseEdit,
  takeoverValue,
  type Edit,
} from "./edit.ts";
import { SEATS, type Episode } from "./episode.ts";
import { badEdit, InputError } from "./errors.ts";
import type { GameTypes } from "./game.ts";
import type { Replay } from "./replay.ts";
import type { Decision, Play, Policy, Recorder, SeatEdit } from "./turn-loop.ts";

/** A set of changes to a replay. */
export interface Fork {
  edits: Edit[];
  /** Scripted seats decide afresh once the worlds part. Otherwise all keep their recorded decisions. */
  redecide: boolean;
}

/** A user's own policy in a seat, for one turn or from it on. */
export interface Takeover<T extends GameTypes = GameTypes> {
  seat: number;
  turn: number;
  lasting: boolean;
  name: string;
  /** A reply is the seat's whole decision at its turn, so it outranks every edit. */
  isReply?: boolean;
  /** Enters it in the episode as the seat's player. */
  enrol(episode: T["episode"]): T["episode"];
  policyIn(recorder: Recorder<T>): Policy<T>;
}

/** As a what-if lists it. */
export function editOfTakeover(
  { seats }: Episode,
  takeover: Pick<Takeover, "seat" | "turn" | "lasting" | "name">,
): Edit {
  const { seat, turn, lasting, name } = takeover;
  return { turn, lasting, subject: seats[seat].alias, value: takeoverValue(name) };
}

const isReply = <T extends GameTypes>(made: SeatEdit<T>) => "baseline" in made && made.isReply;

/** Makes sense of edits, and refuses any that cannot be made to this replay. */
export function resolveEdits<T extends GameTypes>(
  play: Play<T>,
  replay: Replay<T>,
  edits: Edit[],
  takeovers: Takeover<T>[] = [],
) {
  const resolved = edits.map((edit) => play.resolve(replay.episode, edit));
  for (const takeover of takeovers) {
    const edit = editOfTakeover(replay.episode, takeover);
    resolved.push({
      ...play.resolve(replay.episode, { ...edit, value: AS_RECORDED }),
      edit,
      isReply: takeover.isReply,
    });
  }
  const usual = resolved.map(({ edit }) => edit);
  refuseClashes(resolved.filter((made) => !isReply(made)).map(({ edit }) => edit));
  const replies = resolved.filter(isReply).map(({ edit }) => `${edit.subject} at turn ${edit.turn}`);
  const twice = replies.find((decision, index) => replies.indexOf(decision) < index);
  if (twice) throw badEdit(`There are two replies for ${twice}. Keep one of them.`);
  const firstTurn = firstTurnOf(usual);
  if (resolved.length > 0) replay.checkCanForkAt(firstTurn);
  return { resolved, firstTurn, texts: usual.map(formatEdit) };
}

/** Sorts typed edits into those that can be made together, in their usual spelling, and reasons for the rest. */
export function siftEdits<T extends GameTypes>(play: Play<T>, replay: Replay<T>, typed: string[]) {
  const problems: string[] = [];
  const passing = <Item>(items: Item[], check: (item: Item, kept: Edit[]) => Edit): Edit[] => {
    const kept: Edit[] = [];
    for (const item of items) {
      try {
        kept.push(check(item, kept));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        problems.push(error.message);
      }
    }
    return kept;
  };
  const sensible = passing(typed, (text) => play.resolve(replay.episode, parseEdit(text)).edit);
  const firstTurn = firstTurnOf(sensible);
  const edits = passing(uniqBy(sensible, formatEdit), (edit, kept) => {
    replay.checkCanForkAt(replay.canForkAt(firstTurn) ? firstTurn : edit.turn);
    refuseClashes([...kept, edit]);
    return edit;
  });
  return { edits, problems };
}

/**
 * Who plays each seat of a fork: the episode's own decisions before `firstTurn`, and the edits from there.
 * Those that made the episode stay in force, so edits come to the same whether made together or in turn.
 */
export function forkPolicies<T extends GameTypes>(
  play: Play<T>,
  episode: T["episode"],
  { edits, firstTurn, redecide }: { edits: SeatEdit<T>[]; firstTurn: number; redecide: boolean },
): Policy<T>[] {
  const recorded = play.recorded(episode);
  const all = [...earlierEdits(episode, play.resolve), ...edits].sort((a, b) => a.precedence - b.precedence);

  const unedited: Policy<T> = (simulation, seat, turn) => {
    const decision = recorded(seat, turn);
    const { source, policy, failures } = decision;
    const baseline = redecide && turn > firstTurn && baselineBehind(play, decision);
    if (!baseline) return decision;
    return then(baseline(simulation, seat, turn), (fresh) =>
      source === "fallback" ? { ...fresh, source, policy, failures } : fresh,
    );
  };

  return SEATS.map((ownSeat) => {
    const own = all.filter(({ seat }) => seat === ownSeat);
    return (simulation, seat, turn) => {
      const inForce = turn < firstTurn ? [] : own.filter(({ edit }) => isInForce(edit, turn));
      const handovers = inForce.filter((edit) => "baseline" in edit);
      const reply = handovers.find(isReply)?.policy;
      if (reply) return reply(simulation, seat, turn);
      const handover = handovers.at(-1);
      const player = handover?.policy ?? play.baselines.get(handover?.baseline ?? "") ?? unedited;
      const onTop = inForce.slice(handover ? inForce.indexOf(handover) : 0).filter((edit) => "apply" in edit);
      return then(player(simulation, seat, turn), (decision) =>
        onTop.reduce((edited, { apply }) => apply(edited), decision),
      );
    };
  });
}

/** The baseline that made a recorded decision, and so can be asked again. */
export function baselineBehind<T extends GameTypes>({ baselines }: Play<T>, { source, policy }: Decision) {
  const [fallback] = baselines.values();
  if (source === "fallback") return fallback;
  return source === "llm" ? undefined : baselines.get(policy ?? "");
}

/** Stays synchronous where it can, since a search plays thousands of turns. */
const then = <Value>(value: Value | Promise<Value>, change: (value: Value) => Value) =>
  value instanceof Promise ? value.then(change) : change(value);
