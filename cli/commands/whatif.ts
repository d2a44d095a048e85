import { gameNamed } from "../../engine/games/index.ts";
import { whatIf } from "../../engine/produce.ts";
import { comparisonMarkdown } from "../../engine/report/comparison.ts";
import { bullets, markdown, paragraphs, section } from "../../engine/text/markdown.ts";
import { formatEdit, parseEdit } from "../../engine/core/edit.ts";
import {
  deliver,
  editMarkdown,
  effectJson,
  recordedJson,
  startMarkdown,
  type DeliveryOptions,
} from "../what-if-output.ts";
import { openInput } from "../io/input.ts";
import { withProgress } from "../io/progress.ts";

interface Options extends DeliveryOptions {
  edit: string[];
  redecide?: boolean;
}

const caveat = (redecide: boolean) =>
  redecide
    ? "This is hindsight: scripted seats decide afresh, and the others keep their recorded decisions."
    : "This is hindsight: the other seats keep their recorded decisions, and do not react.";

const OTHER_DRAWS =
  "Routing ties fall differently in each redraw, so an edit can matter there even if it did not in this episode.";

export async function run(input: string, options: Options): Promise<void> {
  const { replay, params } = await openInput(input);
  const edits = [...params.getAll("edit"), ...options.edit].map(parseEdit);
  const redecide = options.redecide ?? params.has("redecide");
  const result = await whatIf(replay, edits.map(formatEdit), { redecide });
  const experiments = await gameNamed(replay.game).experiments();
  const effects = withProgress(
    "Redrawing the noise",
    experiments.measure(replay, { edits, redecide }),
    (done) => done,
  );

  const described = edits.map((edit) => editMarkdown(experiments, replay, edit));
  const effectLines = effects?.map(({ text }, seat) =>
    markdown([replay.episode.seats[seat].alias, ": ", ...text]),
  );
  await deliver(input, result, options, {
    json: () => ({
      recorded: recordedJson(replay),
      result: {
        scores: result.outcome.scores,
        edits: edits.map(formatEdit),
        effects: effects?.map(effectJson) ?? null,
      },
    }),
    markdown: () =>
      paragraphs(
        "# What if",
        bullets(described),
        startMarkdown(replay),
        caveat(redecide),
        comparisonMarkdown(replay, result),
        section("With the noise redrawn", effectLines ? paragraphs(OTHER_DRAWS, bullets(effectLines)) : ""),
      ),
  });
}
