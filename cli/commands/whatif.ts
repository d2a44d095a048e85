import { decodeText } from "../../engine/text/decode.ts";
import { partition, range } from "es-toolkit";
import { SEATS, turnAt } from "../../engine/core/episode.ts";
import { badSetting } from "../../engine/core/errors.ts";
import { gameNamed } from "../../engine/games/index.ts";
import type { PolicyOptions, Trouble } from "../../engine/policy/contract.ts";
import { inheritedAttempts } from "../../engine/policy/inheritance.ts";
import { writePolicyLog } from "../../engine/policy/log.ts";
import { splitAtSeat, turnAndSeat } from "../../engine/policy/takeovers.ts";
import type { Replay } from "../../engine/core/replay.ts";
import { plainText } from "../../engine/text/prose.ts";
import { lineUpOfWhatIf } from "../../engine/actions/line-up.ts";
import { editsBetween, whatIf, whatPoliciesLack } from "../../engine/actions/play.ts";
import { comparisonMarkdown } from "../../engine/report/episode/comparison.ts";
import { bullets, markdown, paragraphs, section } from "../../engine/text/markdown.ts";
import { formatEdit, parseEdit, takeoverName, type Edit } from "../../engine/core/edit.ts";
import {
  deliver,
  editMarkdown,
  effectJson,
  hindsightCaveat,
  outputFor,
  recordedJson,
  type DeliveryOptions,
} from "../what-if-output.ts";
import { startMarkdown } from "../../engine/report/episode/preamble.ts";
import { labelsOf } from "../batch/files.ts";
import { openInput, readBytes } from "../io/input.ts";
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

const OTHER_DRAWS =
  "Routing ties fall differently in each redraw, so an edit can matter there even if it did not in this episode.";
const PLANS_REPLAYED =
  "Every seat keeps the plans that it made in this what-if: your policy is not asked again.";

export async function run(input: string, options: Options): Promise<void> {
  const { edit = [], policy: policies = [], reply = [], timeout } = options;
  if (edit.length + policies.length + reply.length === 0)
    throw badSetting("There is nothing to change. Give --edit, --policy or --reply.");
  const { player } = options;
  if (player !== undefined) {
    if (reply.length > 0)
      throw badSetting("A reply belongs to one episode. With --player, give --edit or --policy.");
    const { whatIfAll } = await import("../batch/what-if-all.ts");
    return whatIfAll(
      input,
      { player, edits: edit, policies, timeout, reuse: options.reuse, redecide: options.redecide ?? false },
      options,
    );
  }
  const { replay, params } = await openInput(input);
  const redecide = options.redecide ?? params.has("redecide");
  const labels = await labelsOf(input);
  const replies = await Promise.all(reply.map(readReplyFile));

  // What becomes of a reply is part of the answer, and a policy's troubles are messages.
  const replyTurns = replies.map(([when]) => turnAndSeat(replay, when, labels));
  const refusals: Trouble[] = [];
  const isReply = (trouble: Trouble) =>
    replyTurns.some(({ seat, turn }) => seat === trouble.seat && turn === trouble.turn);
  const inputs = [input, ...reply.map((option) => splitReply(option)[1]), ...policyFiles(policies)];
  const output = await outputFor(replay, inputs, options, { policies, labels, host: namingHost });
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
      labels,
      onTrouble: (trouble) => isReply(trouble) && refusals.push(trouble),
      log,
    });
  if (options.watch) {
    await lineUpOfWhatIf(replay, { policies, labels, host: namingHost });
    return (await import("../live/watch.ts")).playLive(
      { policies, play, output, parent: { replay, log } },
      options,
    );
  }
  const logPath = logPathOf(output);
  const { result, attempts, summary } = await withPolicies({ timeout, keepsLog: !!logPath }, play);

  summary.sumUp(logPath);
  const lacks = await whatPoliciesLack(result, log);
  const logged = [...inheritedAttempts(result, log), ...attempts];

  const edits = result.origin.edits.slice(replay.origin.edits.length).map(parseEdit);
  const hasPolicy = edits.some((made) => takeoverName(made) !== null);
  const measured = hasPolicy
    ? { edits: await allChanges(replay, result), redecide: false }
    : { edits, redecide };
  const experiments = await gameNamed(replay.game).experiments();
  const effects =
    experiments.kind === "team"
      ? null
      : await runExperiment(
          "Redrawing the noise",
          replay,
          experiments.measure(replay, measured),
          (done) => done,
        );

  const { seats } = replay.episode;
  const described = edits.map((made) => takeoverMarkdown(made) ?? editMarkdown(experiments, replay, made));
  // The verdict that the user came for is that of the seat which they changed.
  const isChanged = (seat: number) => edits.some(({ subject }) => subject.startsWith(seats[seat].alias));
  const effectLines =
    effects &&
    partition(SEATS, isChanged)
      .flat()
      .map((seat) => markdown([seats[seat].alias, ": ", ...effects[seat].text]));
  const refused = refusals.map(({ alias, turn, text }) => `${alias}, turn ${turn}: ${plainText(text)}`);
  if (options.output === STANDARD_STREAM) [...refused, ...lacks].forEach(note);
  await deliver(
    result,
    { output, json: options.json, log: logged.length > 0 ? writePolicyLog(result, logged) : undefined },
    {
      json: () => ({
        recorded: recordedJson(replay),
        result: {
          scores: result.outcome.scores,
          edits: edits.map(formatEdit),
          effects: effects?.map(effectJson) ?? null,
        },
        ...(replies.length > 0 && { rejected: refused }),
        ...(policies.length > 0 && { lacks }),
      }),
      markdown: () =>
        paragraphs(
          "# What if",
          bullets(described) || "The reply changes no decision.",
          startMarkdown(replay),
          hindsightCaveat(redecide),
          markdown(lacks.join(" ")),
          replies.length > 0
            ? section("What the game would reject", bullets(refused.map(markdown)) || "Nothing.")
            : "",
          comparisonMarkdown(replay, result),
          section(
            "With the noise redrawn",
            effectLines ? paragraphs(OTHER_DRAWS, hasPolicy ? PLANS_REPLAYED : "", bullets(effectLines)) : "",
          ),
        ),
    },
  );
}

const splitReply = (option: string) => splitAtSeat(option, "7:Alpha=FILE");

async function readReplyFile(option: string): Promise<[when: string, text: string]> {
  const [when, path] = splitReply(option);
  return [when, decodeText(await readBytes(path))];
}

/** A policy may be slow or cost money, so redraws replay what was decided and do not ask it again. */
function allChanges({ episode, rules, ticks }: Replay, result: Replay): Promise<Edit[]> {
  const turns = range(rules.firstTurn, turnAt(rules, episode, ticks, ticks) + 1);
  return editsBetween(
    episode,
    result.episode,
    turns.flatMap((turn) => SEATS.map((seat) => ({ seat, turn }))),
  );
}

function takeoverMarkdown(edit: Edit): string | null {
  const name = takeoverName(edit);
  return (
    name &&
    markdown(`${edit.lasting ? "From" : "At"} turn ${edit.turn}, your policy ${name} plays ${edit.subject}`)
  );
}
