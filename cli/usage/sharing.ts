import { Option, type Command } from "commander";
import { examples, FILE, lazily, tickOption, unitOption } from "./parts.ts";

export function addSharing(program: Command): void {
  program.commandsGroup("Show someone:");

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
    .action(lazily(() => import("../commands/link.ts")));

  program
    .command("export")
    .description("Write one page that holds the viewer and the replay, and works offline")
    .argument("<FILE>", FILE)
    .requiredOption("-o, --output <OUT.html>", "the page to write")
    .addOption(tickOption())
    .addOption(unitOption())
    .addHelpText("after", examples("export episode.replay -o episode.html --tick 122"))
    .action(lazily(() => import("../commands/export.ts")));
}
