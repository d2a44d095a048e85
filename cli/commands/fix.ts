import { gameNamed } from "../../engine/games/index.ts";
import { whatIf } from "../../engine/produce.ts";
import type { Episode } from "../../engine/core/episode.ts";
import { InputError } from "../../engine/core/errors.ts";
import { comparisonMarkdown } from "../../engine/report/comparison.ts";
import { markdown, paragraphs, section } from "../../engine/text/markdown.ts";
import { listOf, plainText } from "../../engine/text/prose.ts";
import { formatEdit } from "../../engine/core/edit.ts";
import type { Fix } from "../../engine/core/experiments.ts";
import {
  deliver,
  editMarkdown,
  effectJson,
  recordedJson,
  startMarkdown,
  type DeliveryOptions,
} from "../what-if-output.ts";
import { openInput } from "../io/input.ts";
import { note } from "../io/print.ts";
import { withProgress } from "../io/progress.ts";
import { shownReplay } from "../moment.ts";

interface Options extends DeliveryOptions {
  seat?: string;
  changes: number;
}

export async function run(input: string, options: Options): Promise<void> {
  const replay = await shownReplay(await openInput(input));
  const seat = options.seat === undefined ? null : findSeat(replay.episode, options.seat);
  const experiments = await gameNamed(replay.game).experiments();
  const search = experiments.search(replay, { seat, changes: options.changes });
  const { fixes, note: finding } = withProgress("Searching", search, ({ done }) => done);

  const best = fixes.at(0);
  const edits = best?.edits.map(formatEdit) ?? [];
  const result = best ? await whatIf(replay, edits) : replay;
  if (!best && options.output) note("No change helps, so the episode is written as it stands.");

  const fixLine = ({ edits, text, effect }: Fix, index: number) => {
    const changes = edits.map((edit) => editMarkdown(experiments, replay, edit)).join("; ");
    return `${index + 1}. ${changes}. ${markdown(effect ? [...text, " ", ...effect.text] : text)}`;
  };
  await deliver(input, result, options, {
    json: () => ({
      recorded: recordedJson(replay),
      result: best ? fixJson(best) : { scores: replay.result?.scores ?? null, edits },
      fixes: fixes.map(fixJson),
      note: plainText(finding),
    }),
    markdown: () =>
      paragraphs(
        best ? "# Fixes, best first" : "# No fix found",
        startMarkdown(replay),
        fixes.map(fixLine).join("\n"),
        markdown(finding),
        section("With the best fix", best ? comparisonMarkdown(replay, result) : ""),
      ),
  });
}

const fixJson = ({ scores, edits, text, effect }: Fix) => ({
  scores,
  edits: edits.map(formatEdit),
  text: plainText(text),
  effect: effect && effectJson(effect),
});

function findSeat({ seats }: Episode, text: string): number {
  const aliases = seats.map(({ alias }) => alias);
  const seat = aliases.findIndex((alias) => alias.toLowerCase() === text.toLowerCase());
  if (seat >= 0) return seat;
  throw new InputError(
    "bad-setting",
    `There is no seat ${JSON.stringify(text)}. Choose ${plainText(listOf(aliases, "or"))}.`,
  );
}
