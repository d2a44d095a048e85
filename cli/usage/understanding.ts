import { Option, type Command } from "commander";
import { wholeNumber } from "../options.ts";
import { examples, FILE, FILES, lazily, noOpenOption, portOption, tickOption, unitOption } from "./parts.ts";

export function addUnderstanding(program: Command): void {
  program.commandsGroup("Understand an episode:");

  program
    .command("view")
    .description("Watch and step through it in the browser; start here")
    .argument("[FILE|FOLDER|URL...]", FILES)
    .addOption(tickOption())
    .addOption(
      new Option("--turn <N>", "open at this turn's decision")
        .argParser(wholeNumber(0, Infinity))
        .conflicts("tick"),
    )
    .option("--seat <SEAT>", "your seat: an alias or a player's name")
    .addOption(unitOption())
    .addOption(new Option("--versus <FILE>", "open side by side with a second replay").conflicts("edit"))
    .option("--edit <EDIT...>", "open side by side with the what-if that these edits make")
    .option("--redecide", "with --edit: let scripted seats react")
    .addOption(portOption())
    .addOption(noOpenOption())
    .addHelpText(
      "after",
      examples(
        "view episode.replay",
        "view episode.replay --turn 7 --seat Alpha",
        "view old.replay --versus new.replay",
        "view round/ --port 8000 --no-open",
      ),
    )
    .action(lazily(() => import("../commands/view.ts")));

  program
    .command("review")
    .description("Tell where it was won or lost, and what to do next time")
    .argument("<FILE|FOLDER>", `${FILE}; with --player, a folder`)
    .option("--seat <SEAT>", "advise only this seat, or this player's seats")
    .addOption(
      new Option("--player <NAME>", "find the tactics that would help this player's prompt").conflicts(
        "seat",
      ),
    )
    .option("--json", "JSON instead of Markdown")
    .addHelpText(
      "after",
      examples(
        "review episode.replay",
        "review episode.replay --seat Alpha --json",
        "review round/ --player flow:v2",
      ),
    )
    .action(lazily(() => import("../commands/review.ts")));

  program
    .command("explain")
    .description("Tell what happened: in all, at one tick or in one decision")
    .argument("<FILE>", FILE)
    .addOption(tickOption("explain this tick"))
    .addOption(unitOption("with --tick: one train, van or place, in full"))
    .addOption(
      new Option("--turn <N>", "with --seat: one decision, with its view and the best alternative")
        .argParser(wholeNumber(0, Infinity))
        .conflicts(["tick", "unit"]),
    )
    .option("--seat <SEAT>", "whose lessons, or with --turn whose decision: an alias or a player's name")
    .option(
      "--no-hindsight",
      "leave out what takes a search: the things that mattered most, or the best alternative",
    )
    .option("--json", "JSON instead of Markdown")
    .addHelpText(
      "after",
      examples(
        "explain episode.replay",
        "explain episode.replay --tick 122 --unit T21",
        "explain episode.replay --turn 6 --seat Delta",
      ),
    )
    .action(lazily(() => import("../commands/explain.ts")));

  program
    .command("verify")
    .description("Check it against our simulation")
    .argument("<FILE|FOLDER...>", FILES)
    .option("--json", "one line of JSON a file")
    .addHelpText(
      "after",
      "\nExit code: 0 if all are verified or unchecked, 1 if one diverged, 2 if one is unreadable.",
    )
    .addHelpText("after", examples("verify episode.replay", "verify round/ --json"))
    .action(lazily(() => import("../commands/verify.ts")));
}
