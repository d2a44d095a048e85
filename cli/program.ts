import { Command } from "commander";
import { addressLabel } from "../engine/input/url-privacy.ts";
import { description, version } from "../package.json";
import { examples } from "./usage/parts.ts";
import { addPlaying } from "./usage/playing.ts";
import { addSharing } from "./usage/sharing.ts";
import { addTrying } from "./usage/trying.ts";
import { addUnderstanding } from "./usage/understanding.ts";

export function createProgram(): Command {
  const program = new Command("signalbox")
    .description(`${description}.`)
    .version(version)
    .exitOverride()
    // A usage error repeats what was typed, which may be a signed URL in the wrong place.
    .configureOutput({ outputError: (text, write) => write(text.replace(/[^\s']*\/[^\s']*/g, addressLabel)) })
    .showHelpAfterError("(add --help for the options and examples)")
    .addHelpText("after", examples("view episode.replay", "review episode.replay", "help whatif"));

  addUnderstanding(program);
  addTrying(program);
  addPlaying(program);
  addSharing(program);

  for (const command of program.commands.filter(({ options }) => options.some(({ short }) => short === "-o")))
    command.option("--force", "let -o replace any file but an input, whatever it holds");
  return program;
}
