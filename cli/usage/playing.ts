import { Option, type Command } from "commander";
import { GAMES } from "../../engine/games/index.ts";
import { addSetting, parseSeats, parseSeed, parseSeeds, wholeNumber } from "../options.ts";
import {
  examples,
  FILE,
  FILES,
  lazily,
  noOpenOption,
  POLICY,
  portOption,
  reuseOption,
  timeoutOption,
  watchOption,
} from "./parts.ts";

export function addPlaying(program: Command): void {
  program.commandsGroup("Play and measure a policy:");

  program
    .command("play")
    .description("Play baselines or your own policies, and write a replay")
    .argument("<GAME>", GAMES.map(({ id }) => id).join(" or "))
    .option("--seed <N>", "the episode's seed", parseSeed)
    .addOption(
      new Option("--seeds <FIRST-LAST>", "play many seeds, on all cores")
        .argParser(parseSeeds)
        .conflicts("seed"),
    )
    .option("--seats <A,B,C,D>", `for each seat, or one for all: ${POLICY}`, parseSeats)
    .addOption(timeoutOption())
    .addOption(reuseOption())
    .option("--set <KEY=VALUE>", "change one of the game's settings; may be repeated", addSetting)
    .option("-o, --output <OUT>", "the replay to write, - for standard output, or with --seeds a folder")
    .addOption(
      new Option("--resume", "with --seeds: play only those that the folder lacks").conflicts("seed"),
    )
    .option("--strict", "exit with 1 if your policy lost a turn or had an order rejected")
    .option("--json", "one line of JSON an episode")
    .addOption(watchOption("seeds", "strict"))
    .addOption(portOption())
    .addOption(noOpenOption())
    .addHelpText(
      "after",
      examples(
        "play flatland --seed 42 --seats timetable,yielder,timetable,yielder -o rail.replay",
        'play gridlock --seed 7 --seats "exec:python3 mine.py,beeline,beeline,beeline" -o city.replay',
        "play flatland --seed 7 --seats ./mine.mjs --watch",
        "play flatland --seeds 1-200 --seats ./mine.mjs -o new/ --strict",
        "play flatland --seeds 1-200 --seats yielder+free-exit -o amended/",
        "play gridlock --seed 7 --set fleetSize=120 --set orderPeriodTicks=6 -o city.replay",
      ),
    )
    .action(lazily(() => import("../commands/play.ts")));

  program
    .command("ask")
    .description("Show a policy a seat's recorded requests, and list where it differs")
    .argument("<FILE>", FILE)
    .requiredOption("--seat <SEAT>", "an alias or a player's name")
    .requiredOption("--policy <POLICY>", POLICY)
    .option("--turn <N>", "stop at this turn, and show it in full", wholeNumber(0, Infinity))
    .option("--inspect", "with --turn: stop there in a debugger, with no deadlines")
    .option("--from <N>", "start at this turn, with an empty memory", wholeNumber(0, Infinity))
    .addOption(timeoutOption())
    .option("--strict", "exit with 1 if it decides otherwise, or loses a turn")
    .option("--json", "one line of JSON a turn")
    .addHelpText(
      "after",
      examples(
        "ask rail.replay --seat Alpha --policy ./mine.mjs",
        "ask rail.replay --seat Alpha --policy ./mine.mjs --turn 7 --inspect",
        'ask rail.replay --seat Alpha --policy "exec:python3 mine.py" --turn 7 --inspect',
      ),
    )
    .action(lazily(() => import("../commands/ask.ts")));

  program
    .command("compare")
    .description("Tell whether a new version is better, seed by seed")
    .argument("<OLD>", "a folder or an archive of replays")
    .argument("[NEW]", "another, on the same seeds")
    .option("--player <NAME>", "measure this player's seats, and not those whose policy differs")
    .option("--against <NAME>", "the old player, where that is another; needed with one folder")
    .option("--fail-if-worse", "exit with 1 if the new is detectably worse")
    .option("--json", "one line of JSON for each variant")
    .addHelpText("after", examples("compare old/ new/", "compare round/ --player flow:v2 --against flow:v1"))
    .action(lazily(() => import("../commands/compare.ts")));

  program
    .command("report")
    .description("Tabulate episodes, players and hot spots")
    .argument("<FILE|FOLDER...>", FILES)
    .addOption(new Option("--json", "one line of JSON a row").conflicts("csv"))
    .option("--csv", "CSV with a header")
    .option("--player <NAME>", "only this player's episodes, with their own results, losses and hot spots")
    .addOption(
      new Option("--by <ROW>", "print only this table; JSON and CSV go by episode unless told").choices([
        "episode",
        "player",
        "spot",
      ]),
    )
    .addHelpText("after", examples("report round/", "report round/ --csv --by player > players.csv"))
    .action(lazily(() => import("../commands/report.ts")));
}
