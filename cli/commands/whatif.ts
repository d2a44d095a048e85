import { decodeText } from "../../engine/text/decode.ts";
import { range } from "es-toolkit";
import { SEATS } from "../../engine/core/episode.ts";
import { badSetting } from "../../engine/core/errors.ts";
import { gameNamed } from "../../engine/games/index.ts";
import type { PolicyOptions, Trouble } from "../../engine/policy/contract.ts";
import { inheritedAttempts } from "../../engine/policy/inheritance.ts";
import { policyLogFile } from "../../engine/policy/log.ts";
import { splitAtSeat, turnAndSeat } from "../../engine/policy/takeovers.ts";
import type { Replay } from "../../engine/core/replay.ts";
import { plainText } from "../../engine/text/prose.ts";
import { lineUpOfWhatIf } from "../../engine/actions/line-up.ts";
import { editsBetween, whatIf, whatPoliciesLack } from "../../engine/actions/play.ts";
import {
  hasTakeover,
  whatIfJson,
  whatIfMarkdown,
  type WhatIfReport,
} from "../../engine/report/episode/what-if.ts";
import type { Edit } from "../../engine/core/edit.ts";
import type { Experiments } from "../../engine/core/experiments.ts";
import { deliver, outputFor, type DeliveryOptions } from "../delivery.ts";
import { terminalJson } from "../../engine/text/terminal.ts";
import { readBytes } from "../io/input.ts";
import { openInput } from "../open-input.ts";
import { logPathOf } from "../io/output.ts";
import { STANDARD_STREAM } from "../io/paths.ts";
import { logBeside } from "../io/policy-log.ts";
import { note } from "../io/print.ts";
import type { WatchOptions } from "../live/watch.ts";
import { namingHost, policyFiles } from "../policy/source.ts";
import { runExperiment } from "../experiment.ts";
import { withPolicies } from "../policy/trouble.ts";

interface Options extends DeliveryOptions, WatchOptions {
  edit?: string[];
  policy?: string[];
  reply?: string[];
  reuse?: boolean;
  redecide?: boolean;
  player?: string;
}

export async function run(input: string, options: Options): Promise<void> {
  const {
    edit: edits = [],
    policy: policies = [],
    reply = [],
    player,
    timeout,
    reuse,
    redecide = false,
  } = options;
  if (edits.length + policies.length + reply.length === 0)
    throw badSetting("There is nothing to change. Give --edit, --policy or --reply.");
  if (player === undefined) return whatIfOne(input, options);
  if (reply.length > 0)
    throw badSetting("A reply belongs to one episode. With --player, give --edit or --policy.");
  const { whatIfAll } = await import("../batch/what-if-all.ts");
  return whatIfAll(input, { player, edits, policies, timeout, reuse, redecide }, options);
}

async function whatIfOne(input: string, options: Options): Promise<void> {
  const { edit = [], policy: policies = [], reply = [], timeout } = options;
  const { replay, params } = await openInput(input);
  const redecide = options.redecide ?? params.has("redecide");
  const replies = await Promise.all(reply.map(readReplyFile));

  // What becomes of a reply is part of the answer, and a policy's troubles are messages.
  const replyTurns = replies.map(([when]) => turnAndSeat(replay, when));
  const refusals: Trouble[] = [];
  const isReply = (trouble: Trouble) =>
    replyTurns.some(({ seat, turn }) => seat === trouble.seat && turn === trouble.turn);
  const inputs = [input, ...reply.map((option) => splitReply(option)[1]), ...policyFiles(policies)];
  const output = await outputFor(replay, inputs, options, { policies, host: namingHost });
  const log = policies.length > 0 ? await logBeside(input, replay) : null;
  if (log?.note) note(log.note);
  const play = (asking: PolicyOptions) =>
    whatIf(replay, edit, {
      ...asking,
      onTopOf: params.getAll("edit"),
      onReplaced: (lost) => note(`${lost} is replaced by a later change to the same decision.`),
      redecide,
      policies,
      replies,
      onTrouble: (trouble) => isReply(trouble) && refusals.push(trouble),
      log,
    });
  if (options.watch) {
    await lineUpOfWhatIf(replay, { policies, host: namingHost });
    return (await import("../live/watch.ts")).playLive(
      { policies, play, output, parent: { replay, log } },
      options,
    );
  }
  const logPath = logPathOf(output);
  const { result, attempts, summary } = await withPolicies({ timeout, keepsLog: !!logPath }, play);

  summary.sumUp(logPath);
  const lacks = await whatPoliciesLack(result, log);
  const rejected = refusals.map(({ alias, turn, text }) => `${alias}, turn ${turn}: ${plainText(text)}`);
  const experiments = await gameNamed(replay.game).experiments();
  const report: WhatIfReport = {
    whatIf: result,
    parent: replay,
    redecide,
    effects: await effectsOf(experiments, replay, result, redecide),
    rejected: replies.length > 0 ? rejected : undefined,
    lacks: policies.length > 0 ? lacks : undefined,
  };
  if (options.output === STANDARD_STREAM) [...rejected, ...lacks].forEach(note);
  const logFile = policyLogFile(result, [...inheritedAttempts(result, log), ...attempts]);
  await deliver(result, { output, log: logFile }, () =>
    options.json ? terminalJson(whatIfJson(report)) : whatIfMarkdown(experiments, report),
  );
}

const splitReply = (option: string) => splitAtSeat(option, "7:Alpha=FILE");

async function readReplyFile(option: string): Promise<[when: string, text: string]> {
  const [when, path] = splitReply(option);
  return [when, decodeText(await readBytes(path))];
}

async function effectsOf(experiments: Experiments, parent: Replay, result: Replay, redecide: boolean) {
  if (experiments.kind === "team") return null;
  // A policy may be slow or cost money, so redraws replay what was decided and do not ask it again.
  const fork = hasTakeover(result)
    ? { edits: await allChanges(parent, result), redecide: false }
    : { edits: result.ownEdits, redecide };
  return runExperiment("Redrawing the noise", parent, experiments.measure(parent, fork), (done) => done);
}

function allChanges(parent: Replay, result: Replay): Promise<Edit[]> {
  const turns = range(parent.rules.firstTurn, parent.turnAt(parent.ticks) + 1);
  const decisions = turns.flatMap((turn) => SEATS.map((seat) => ({ seat, turn })));
  return editsBetween(parent.episode, result.episode, decisions);
}
