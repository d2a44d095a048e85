import { gameNamed } from "../../engine/games/index.ts";
import { bestPlaySearch } from "../../engine/actions/search.ts";
import { whatIf } from "../../engine/actions/play.ts";
import { comparisonMarkdown } from "../../engine/report/episode/comparison.ts";
import { witnessMarkdown } from "../../engine/report/episode/review.ts";
import { markdown, paragraphs, section, table } from "../../engine/text/markdown.ts";
import { capitalised } from "../../engine/text/phrases.ts";
import { plainText } from "../../engine/text/prose.ts";
import { formatEdit } from "../../engine/core/edit.ts";
import type { Dial, Fix, SearchProgress } from "../../engine/core/experiments.ts";
import type { Replay } from "../../engine/core/replay.ts";
import {
  deliver,
  editMarkdown,
  effectJson,
  outputFor,
  recordedJson,
  type DeliveryOptions,
} from "../what-if-output.ts";
import { startMarkdown } from "../../engine/report/episode/preamble.ts";
import { findWhose } from "../../engine/core/seats.ts";
import { labelsOf } from "../batch/files.ts";
import { openInput } from "../io/input.ts";
import { note } from "../io/print.ts";
import { runExperiment } from "../experiment.ts";
import { shownReplay } from "../moment.ts";

interface Options extends DeliveryOptions {
  seat?: string;
  changes: number;
  best?: boolean;
}

export async function run(input: string, options: Options): Promise<void> {
  const replay = await shownReplay(await openInput(input));
  const seat = findWhose(replay.episode, options.seat, await labelsOf(input));
  const output = await outputFor(replay, [input], options);
  const experiments = await gameNamed(replay.game).experiments();
  const search: Generator<SearchProgress, SearchProgress & { ceiling?: number }> = options.best
    ? await bestPlaySearch(replay, seat)
    : experiments.search(replay, { seat, changes: options.changes });
  const {
    fixes,
    dials,
    note: finding,
    ceiling,
  } = await runExperiment("Searching", replay, search, ({ done }) => done);

  const best = fixes.at(0);
  const edits = best?.edits.map(formatEdit) ?? [];
  const result = best ? await whatIf(replay, edits) : replay;
  if (!best && options.output) note("No change helps, so the episode is written as it stands.");

  const fixLine = ({ edits, text, effect }: Fix, index: number) => {
    const changes = edits.map((edit) => editMarkdown(experiments, replay, edit)).join("; ");
    return `${index + 1}. ${changes}. ${markdown(effect ? [...text, " ", ...effect.text] : text)}`;
  };
  await deliver(
    result,
    { output, json: options.json },
    {
      json: () => ({
        recorded: recordedJson(replay),
        result: best ? fixJson(best) : { scores: replay.result?.scores ?? null, edits },
        fixes: fixes.map(fixJson),
        dials: dials?.map(dialJson),
        note: plainText(finding),
        ceiling,
      }),
      markdown: () =>
        paragraphs(
          !best ? "# No fix found" : options.best ? "# Best play" : "# Fixes, best first",
          startMarkdown(replay),
          best && options.best
            ? paragraphs(markdown(best.text), witnessMarkdown(best.edits))
            : fixes.map(fixLine).join("\n"),
          markdown(finding),
          section("What each dial does", dials?.length ? dialsTable(replay, dials) : ""),
          section("With the best fix", best ? comparisonMarkdown(replay, result) : ""),
        ),
    },
  );
}

const fixJson = ({ scores, edits, text, effect }: Fix) => ({
  scores,
  edits: edits.map(formatEdit),
  text: plainText(text),
  effect: effect && effectJson(effect),
});

const dialJson = (dial: Dial) => ({
  ...dial,
  tried: dial.tried.map(({ edit, gain }) => ({ edit: formatEdit(edit), gain })),
  text: plainText(dial.text),
});

const dialsTable = ({ episode, rules }: Replay, dials: Dial[]): string =>
  table(
    ["Seat", "Dial", "Verdict", `${capitalised(rules.scoreNoun)}s gained`],
    dials.map(({ seat, label, verdict, text }) => [
      episode.seats[seat].alias,
      label,
      verdict,
      plainText(text),
    ]),
  );
