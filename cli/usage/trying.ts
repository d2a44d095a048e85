import { Option, type Command } from "commander";
import { wholeNumber } from "../options.ts";
import {
  examples,
  FILE,
  lazily,
  noOpenOption,
  POLICY,
  portOption,
  reuseOption,
  timeoutOption,
  watchOption,
} from "./parts.ts";

export function addTrying(program: Command): void {
  program.commandsGroup("Try other decisions in it:");

  program
    .command("whatif")
    .description("Play it again with your edits")
    .argument("<FILE|FOLDER>", `${FILE}; with --player, a folder`)
    .option("--player <NAME>", "try the change in each of this player's episodes, paired; `me` is their seat")
    .option("--edit <EDIT...>", "TURN:SUBJECT=VALUE; a dash after the turn makes it last")
    .option("--policy <TURN-:SEAT=POLICY...>", `hand a seat to ${POLICY}`)
    .option("--reply <TURN:SEAT=FILE...>", "play one turn from a reply's raw text; - is standard input")
    .addOption(timeoutOption())
    .addOption(reuseOption())
    .option("--redecide", "let scripted seats react to the change")
    .option("-o, --output <OUT>", "write the what-if as a replay; with --player, into this folder")
    .option("--json", "JSON instead of Markdown")
    .addOption(watchOption("player"))
    .addOption(portOption())
    .addOption(noOpenOption())
    .addHelpText(
      "after",
      examples(
        "whatif rail.replay --edit 6:T21=route:D -o fixed.replay",
        "whatif rail.replay --policy 6-:Alpha=./mine.mjs --watch",
        "whatif rail.replay --policy 1-:Alpha=recorded+free-exit",
        "whatif rail.replay --reply 7:Alpha=reply.txt",
        "whatif city.replay --edit 4-:Carbon.dispatch=84 --json",
        "whatif round/ --player flow:v2 --edit 0-:me.dispatch=60",
      ),
    )
    .action(lazily(() => import("../commands/whatif.ts")));

  program
    .command("fix")
    .description("Search for the edit that gains most, in hindsight")
    .argument("<FILE>", FILE)
    .option("--seat <SEAT>", "change only the decisions of this seat, or of this player's seats")
    .addOption(
      new Option("--best", "Flatland's best play, with as many changes as it needs").conflicts("changes"),
    )
    .option("--changes <N>", "the most changes in one fix", wholeNumber(1, 8), 1)
    .option("-o, --output <OUT>", "write the episode with the best fix as a replay")
    .option("--json", "JSON instead of Markdown")
    .addHelpText(
      "after",
      examples(
        "fix rail.replay --changes 2 -o fixed.replay",
        "fix rail.replay --best",
        "fix city.replay --seat Carbon",
      ),
    )
    .action(lazily(() => import("../commands/fix.ts")));
}
