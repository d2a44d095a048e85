/** Shows a policy the requests of an episode that has been played. Whatever it answers, play goes on as recorded. */
import { range } from "es-toolkit";
import type { Edit } from "../core/edit.ts";
import { SEATS } from "../core/episode.ts";
import { badSetting } from "../core/errors.ts";
import type { Replay } from "../core/replay.ts";
import { findSeat, findSeats } from "../core/seats.ts";
import { recordEpisode, type Decision, type Policy, type Recorder } from "../core/turn-loop.ts";
import { finish } from "../core/work.ts";
import { gameNamed } from "../games/index.ts";
import type { PolicyChoice, PolicyOptions, Request } from "../policy/contract.ts";
import { attemptsAt, notesAt, type Attempt, type PolicyLog } from "../policy/log.ts";
import { requestFor, sharedByRequests } from "../policy/request.ts";
import { withSeating } from "../policy/seating.ts";
import { handOver } from "../policy/takeovers.ts";
import { loadPlay } from "./play.ts";

export interface AskOptions extends PolicyOptions {
  /** A player may hold several seats. Each gets a policy of its own. */
  seat: number | string;
  policy: PolicyChoice;
  /** The first and the last turn that it is shown. By default, all that passed their checks. */
  from?: number;
  turn?: number;
}

/** What a policy made of one recorded request. */
export interface Asked {
  turn: number;
  seat: number;
  /** From the recorded decision to the policy's or, if it lost the turn, to the fallback's. */
  edits: Edit[];
  /** None for a baseline. */
  attempts: Attempt[];
}

type Onlooker = (...asked: Parameters<Policy>) => void | Promise<void>;

/** Plays the recorded decisions again, with an onlooker who is called before each. */
async function retrace({ game: id, episode }: Replay, onlookerOf: (recorder: Recorder) => Onlooker) {
  const [game, play] = await loadPlay(id);
  const [recorder, recorded] = [play.recorder(episode), play.recorded(episode)];
  const onlooker = onlookerOf(recorder);
  const policy = async (...[simulation, seat, turn]: Parameters<Policy>): Promise<Decision> => {
    await onlooker(simulation, seat, turn);
    return recorded(seat, turn);
  };
  await finish(
    recordEpisode(
      game,
      recorder,
      SEATS.map(() => policy),
    ),
  );
}

/** The requests come in order, so the policy's memory and notes are rebuilt. One result a turn and seat. */
export async function askPolicy(replay: Replay, options: AskOptions): Promise<Asked[]> {
  const { episode, rules } = replay;
  const { from = rules.firstTurn, turn: last = replay.lastForkableTurn, policy } = options;
  for (const turn of [from, last]) replay.checkCanForkAt(turn);
  if (from > last) throw badSetting(`The first turn, ${from}, comes after the last, ${last}.`);
  const seats = findSeats(episode, options.seat);
  const gameModule = gameNamed(replay.game);
  const [play, protocol] = await Promise.all([gameModule.play(), gameModule.protocol()]);

  const results = range(from, last + 1).flatMap((turn) =>
    seats.map((seat): Asked => ({ turn, seat, edits: [], attempts: [] })),
  );
  const resultAt = (turn: number, seat: number) =>
    results[(turn - from) * seats.length + seats.indexOf(seat)];
  const onAttempt = (attempt: Attempt, alias: string) => {
    resultAt(attempt.turn, attempt.seat).attempts.push(attempt);
    options.onAttempt?.(attempt, alias);
  };
  await withSeating(gameModule, play, { onTrouble: () => {}, ...options, onAttempt }, async (seating) => {
    const policies = seats.map((seat): [string, PolicyChoice] => [
      `${from}-:${episode.seats[seat].alias}`,
      policy,
    ]);
    const { edits, takeovers } = await handOver(seating, replay, { policies });
    const recorded = play.recorded(episode);
    const standIn: Policy =
      play.baselines.get(edits.at(0)?.value ?? "") ?? ((_, seat, turn) => recorded(seat, turn));
    await retrace(replay, (recorder) => {
      const players = new Map(takeovers.map((takeover) => [takeover.seat, takeover.policyIn(recorder)]));
      return async (simulation, seat, turn) => {
        if (!seats.includes(seat) || turn < from || turn > last) return;
        const decision = await (players.get(seat) ?? standIn)(simulation, seat, turn);
        resultAt(turn, seat).edits = protocol.editsFor(episode, seat, turn, decision);
      };
    });
  });
  return results;
}

/** The line that a command is sent for a turn's first attempt. Its notes and its `episode` come from the log, if any. */
export async function recordedRequest(
  replay: Replay,
  { turn, seat: wanted, log }: { turn: number; seat: number | string; log?: PolicyLog | null },
): Promise<string | null> {
  if (!replay.canForkAt(turn)) return null;
  const seat = findSeat(replay.episode, wanted);
  const protocol = await gameNamed(replay.game).protocol();
  const shared = sharedByRequests(
    protocol,
    replay.episode,
    (log && attemptsAt(log, turn, seat)[0]?.episode) ?? "recorded",
  );
  let request: Request | undefined;
  await retrace(replay, (recorder) => {
    const conversation = protocol.converse(recorder);
    return (_, askedSeat, askedTurn) => {
      if (askedSeat !== seat || askedTurn !== turn) return;
      const view = conversation.view(seat, turn, notesAt(log, turn - 1, seat));
      request = requestFor(shared, { seat, turn, view, failures: [] });
    };
  });
  return request ? JSON.stringify(request) : null;
}
