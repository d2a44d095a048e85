import { Command } from "commander";
import { omit } from "es-toolkit";
import { badSetting } from "../engine/core/errors.ts";
import { addressLabel } from "../engine/input/url-privacy.ts";
import { description, version } from "../package.json";
import { examples } from "./usage/parts.ts";
import { addPlaying } from "./usage/playing.ts";
import { addSharing } from "./usage/sharing.ts";
import { addTrying } from "./usage/trying.ts";
import { addUnderstanding } from "./usage/understanding.ts";

/** A usage error repeats what was typed, which may be a signed URL or a policy's command line. */
const withoutSecrets = (text: string): string =>
  text.replace(/(?<=exec:).*'/s, "…'").replace(/[^\s']*\/[^\s']*/g, addressLabel);

/** Any other option would repeat it in its error, with any secret in it. */
function refuseMisplacedCommand(command: Command): void {
  const typed: unknown[] = [
    command.args,
    ...Object.values(omit(command.opts<Record<string, unknown>>(), ["seats", "policy"])),
  ];
  if (typed.flat().some((value) => typeof value === "string" && /(^|[=,])exec:/.test(value)))
    throw badSetting("exec:COMMAND goes only after --seats or --policy.");
}

export function createProgram(): Command {
  const program = new Command("signalbox")
    .description(`${description}.`)
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(withoutSecrets(text)) })
    .hook("preAction", (_, command) => refuseMisplacedCommand(command))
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
