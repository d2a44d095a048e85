import { reviewJson, reviewMarkdown } from "../../engine/report/review.ts";
import { verdictOf } from "../../engine/report/row.ts";
import { labelOf } from "../io/paths.ts";
import { openInput } from "../io/input.ts";
import { print, printJson } from "../io/print.ts";
import { reviewWithProgress } from "../experiment.ts";
import { chosenSeat, shownReplay } from "../moment.ts";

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
  const seat = await chosenSeat(input, replay, options.seat);
  const review = await reviewWithProgress(replay, { seat });
  if (options.json) return printJson({ ...verdictOf(labelOf(input), replay), seat, ...reviewJson(review) });
  return print(reviewMarkdown(replay, review));
}
