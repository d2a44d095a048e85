import { gameNamed } from "../../engine/games/index.ts";
import { bestPlaySearch } from "../../engine/actions/search.ts";
import { whatIf } from "../../engine/actions/play.ts";
import { formatEdit } from "../../engine/core/edit.ts";
import type { SearchProgress } from "../../engine/core/experiments.ts";
import { deliver, outputFor, type DeliveryOptions } from "../delivery.ts";
import { findWhose } from "../../engine/core/seats.ts";
import { fixesJson, fixesMarkdown, type Found } from "../../engine/report/episode/fixes.ts";
import { terminalJson } from "../../engine/text/terminal.ts";
import { openInput } from "../open-input.ts";
import { note } from "../io/print.ts";
import { runExperiment } from "../experiment.ts";
import { shownReplay } from "../shown.ts";

interface Options extends DeliveryOptions {
  seat?: string;
  changes: number;
  best?: boolean;
}

export async function run(input: string, options: Options): Promise<void> {
  const replay = await shownReplay(await openInput(input));
  const seat = findWhose(replay.episode, options.seat);
  const output = await outputFor(replay, [input], options);
  const experiments = await gameNamed(replay.game).experiments();
  const search: Generator<SearchProgress, Found> = options.best
    ? await bestPlaySearch(replay, seat)
    : experiments.search(replay, { seat, changes: options.changes });
  const found = await runExperiment("Searching", replay, search, ({ done }) => done);

  const best = found.fixes.at(0);
  const fixed = best ? await whatIf(replay, best.edits.map(formatEdit)) : replay;
  if (!best && options.output) note("No change helps, so the episode is written as it stands.");
  await deliver(fixed, { output }, () =>
    options.json ? terminalJson(fixesJson(replay, found)) : fixesMarkdown(experiments, replay, fixed, found),
  );
}
