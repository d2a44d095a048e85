import { reviewJson, reviewMarkdown } from "../../engine/report/episode/review.ts";
import { verdictOf } from "../../engine/report/rows/row.ts";
import { labelOf } from "../io/paths.ts";
import { findWhose, seatsAmong } from "../../engine/core/seats.ts";
import { openInput } from "../open-input.ts";
import { print, printJson } from "../io/print.ts";
import { reviewWithProgress } from "../experiment.ts";
import { shownReplay } from "../shown.ts";

interface Options {
  seat?: string;
  player?: string;
  json?: boolean;
}

export async function run(input: string, options: Options): Promise<void> {
  if (options.player !== undefined) {
    const { reviewAll } = await import("../batch/review-all.ts");
    return reviewAll(input, options.player, options.json);
  }
  const replay = await shownReplay(await openInput(input));
  const seat = findWhose(replay.episode, options.seat);
  const review = await reviewWithProgress(replay, { seat });
  const advised = { seat: typeof seat === "number" ? seat : null, seats: seatsAmong(seat) };
  if (options.json)
    return printJson({ ...verdictOf(labelOf(input), replay), ...advised, ...reviewJson(review) });
  return print(reviewMarkdown(replay, review));
}
