import { Command, Option } from "commander";
import { GAMES } from "../engine/games/index.ts";
import { addressLabel } from "../engine/input/url-privacy.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../engine/policy/contract.ts";
import { description, version } from "../package.json";
import { addSetting, DEFAULT_PORT, parseSeats, parseSeed, parseSeeds, wholeNumber } from "./options.ts";

const FILE = "a replay file, - for standard input, an http(s) URL or a Signalbox link";
const FILES = "replay files, folders or archives of them, URLs, Signalbox links, or - for standard input";

const unitOption = (help = "open with this train, van or place selected") => new Option("--unit <ID>", help);
const tickOption = (help = "open paused at this tick") =>
  new Option("--tick <T>", help).argParser(wholeNumber(0, Infinity));

const POLICY = "a baseline, an ES module's path or exec:COMMAND";

const timeoutOption = () =>
  new Option("--timeout <SECONDS>", "the time that your policy has for one attempt")
    .argParser(Number)
    .default(DEFAULT_TIMEOUT_SECONDS);

/** Loads a command's code only when it is run, which keeps start-up short. */
const lazily =
  <Args extends unknown[]>(load: () => Promise<{ run: (...args: Args) => Promise<void> }>) =>
  async (...args: Args) =>
    (await load()).run(...args);

const examples = (...lines: string[]) =>
  `\nExamples:\n${lines.map((line) => `  signalbox ${line}`).join("\n")}`;

export function createProgram(): Command {
  const program = new Command("signalbox")
    .description(`${description}.`)
    .version(version)
    .exitOverride()
    // A usage error repeats what was typed, which may be a signed URL in the wrong place.
    .configureOutput({ outputError: (text, write) => write(text.replace(/[^\s']*\/[^\s']*/g, addressLabel)) })
    .showHelpAfterError("(add --help for the options and examples)")
    .addHelpText("after", examples("view episode.replay", "explain episode.replay", "help whatif"));

  program
    .command("view")
    .description("Serve the viewer, and only the files named, on this computer")
    .argument("[FILE|FOLDER|URL...]", FILES)
    .option(
      "--port <N>",
      `the port; by default ${DEFAULT_PORT}, or any if that is taken`,
      wholeNumber(0, 65535),
    )
    .addOption(tickOption())
    .addOption(unitOption())
    .addOption(new Option("--versus <FILE>", "open side by side with a second replay").conflicts("edit"))
    .option("--edit <EDIT...>", "open side by side with the what-if that these edits make")
    .option("--redecide", "with --edit: let scripted seats react")
    .option("--no-open", "print the address without opening a browser")
    .addHelpText(
      "after",
      examples(
        "view episode.replay",
        "view old.replay --versus new.replay --tick 96",
        "view round/ --port 8000 --no-open",
      ),
    )
    .action(lazily(() => import("./commands/view.ts")));

  program
    .command("verify")
    .description("Re-simulate episodes and check them against what was recorded")
    .argument("<FILE|FOLDER...>", FILES)
    .option("--json", "one line of JSON a file")
    .addHelpText(
      "after",
      "\nExit code: 0 if all are verified or unchecked, 1 if one diverged, 2 if one is unreadable.",
    )
    .addHelpText("after", examples("verify episode.replay", "verify round/ --json"))
    .action(lazily(() => import("./commands/verify.ts")));

  program
    .command("explain")
    .description("Print the post-mortem, or why each train or van is doing what it does")
    .argument("<FILE>", FILE)
    .addOption(tickOption("explain this tick"))
    .addOption(unitOption("with --tick: one train, van or place, in full"))
    .addOption(
      new Option("--turn <N>", "with --seat: one decision, with its view and the best alternative")
        .argParser(wholeNumber(0, Infinity))
        .conflicts(["tick", "unit"]),
    )
    .option("--seat <SEAT>", "with --turn: an alias or a player's name")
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
    .action(lazily(() => import("./commands/explain.ts")));

  program
    .command("review")
    .description("Show where the episode was won or lost, with edits that prove it")
    .argument("<FILE|FOLDER>", `${FILE}; with --player, a folder`)
    .option("--seat <SEAT>", "advise this seat only: an alias or a player's name")
    .addOption(new Option("--player <NAME>", "find what this player keeps getting wrong").conflicts("seat"))
    .option("--json", "JSON instead of Markdown")
    .addHelpText(
      "after",
      examples(
        "review episode.replay",
        "review episode.replay --seat Alpha --json",
        "review round/ --player flow:v2",
      ),
    )
    .action(lazily(() => import("./commands/review.ts")));

  program
    .command("link")
    .description("Print a link that holds the whole episode")
    .argument("<FILE>", FILE)
    .addOption(tickOption())
    .addOption(unitOption())
    .addOption(new Option("--base <URL>", "the address of a hosted viewer").env("SIGNALBOX_VIEWER"))
    .addOption(
      new Option("--talk <WHEN>", "include radio and notes")
        .choices(["if-it-fits", "always", "never"])
        .default("if-it-fits"),
    )
    .addHelpText(
      "after",
      examples("link episode.replay --tick 122 --unit T21 --base https://example.org/viewer/"),
    )
    .action(lazily(() => import("./commands/link.ts")));

  program
    .command("export")
    .description("Write one page that holds the viewer and the replay, and works offline")
    .argument("<FILE>", FILE)
    .requiredOption("-o, --output <OUT.html>", "the page to write")
    .addOption(tickOption())
    .addOption(unitOption())
    .addHelpText("after", examples("export episode.replay -o episode.html --tick 122"))
    .action(lazily(() => import("./commands/export.ts")));

  program
    .command("whatif")
    .description("Re-simulate with changed decisions")
    .argument("<FILE|FOLDER>", `${FILE}; with --player, a folder`)
    .option("--player <NAME>", "try the change in each of this player's episodes, paired; `me` is their seat")
    .option("--edit <EDIT...>", "TURN:SUBJECT=VALUE; a dash after the turn makes it last")
    .option("--policy <TURN-:SEAT=POLICY...>", `hand a seat to ${POLICY}`)
    .option("--reply <TURN:SEAT=FILE...>", "play one turn from a reply's raw text; - is standard input")
    .addOption(timeoutOption())
    .option("--redecide", "let scripted seats react to the change")
    .option("-o, --output <OUT>", "write the what-if as a replay; with --player, into this folder")
    .option("--json", "JSON instead of Markdown")
    .addHelpText(
      "after",
      examples(
        "whatif rail.replay --edit 6:T21=route:D -o fixed.replay",
        "whatif rail.replay --policy 6-:Alpha=./mine.mjs",
        "whatif rail.replay --reply 7:Alpha=reply.txt",
        "whatif city.replay --edit 4-:Carbon.dispatch=84 --json",
        "whatif round/ --player flow:v2 --edit 0-:me.dispatch=60",
      ),
    )
    .action(lazily(() => import("./commands/whatif.ts")));

  program
    .command("fix")
    .description("Search for the small change that would have helped most")
    .argument("<FILE>", FILE)
    .option("--seat <SEAT>", "change only this seat's decisions: an alias or a player's name")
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
    .action(lazily(() => import("./commands/fix.ts")));

  program
    .command("report")
    .description("Tabulate many episodes, with totals by player and the places where trouble recurs")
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
    .action(lazily(() => import("./commands/report.ts")));

  program
    .command("compare")
    .description("Tell whether a new policy is better, from two batches paired by seed")
    .argument("<OLD>", "a folder or an archive of replays")
    .argument("[NEW]", "another, on the same seeds")
    .option("--player <NAME>", "measure this player's seats, and not those whose policy differs")
    .option("--against <NAME>", "with one folder and --player: the player to compare with")
    .option("--json", "one line of JSON for each variant")
    .addHelpText("after", examples("compare old/ new/", "compare round/ --player flow:v2 --against flow:v1"))
    .action(lazily(() => import("./commands/compare.ts")));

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
    .option("--seats <A,B,C,D>", `for each seat, ${POLICY}`, parseSeats)
    .addOption(timeoutOption())
    .option("--set <KEY=VALUE>", "change one of the game's settings; may be repeated", addSetting)
    .requiredOption(
      "-o, --output <OUT>",
      "the replay to write, - for standard output, or with --seeds a folder",
    )
    .addHelpText(
      "after",
      examples(
        "play flatland --seed 42 --seats timetable,yielder,timetable,yielder -o rail.replay",
        'play gridlock --seed 7 --seats "exec:python3 mine.py,beeline,beeline,beeline" -o city.replay',
        "play flatland --seeds 1-200 -o old/",
        "play gridlock --seed 7 --set fleetSize=120 --set orderPeriodTicks=6 -o city.replay",
      ),
    )
    .action(lazily(() => import("./commands/play.ts")));

  for (const command of program.commands.filter(({ options }) => options.some(({ short }) => short === "-o")))
    command.option("--force", "let -o replace a read-only file, or a replay that Signalbox did not make");
  return program;
}
