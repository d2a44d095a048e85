#!/usr/bin/env node
import { CommanderError } from "commander";
import { InputError, messageOf } from "../engine/core/errors.ts";
import { EXIT } from "./errors.ts";
import { note, noteLines } from "./io/print.ts";
import { createProgram } from "./program.ts";

// `write` hears of these, and knows what they mean.
process.stdout.on("error", () => {});
// With nowhere to send messages, the results are still worth finishing.
process.stderr.on("error", () => {});

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  } else if (error instanceof InputError) {
    // Why a policy cannot start ends with its own lines.
    (error.code === "bad-policy" ? noteLines : note)(`signalbox: ${error.message}`);
    process.exitCode = EXIT.badInput;
  } else {
    note(`signalbox: ${messageOf(error)}`);
    note("This is a fault in Signalbox. Please report it, with the command and the replay.");
    process.exitCode = EXIT.fault;
  }
}

createProgram().parseAsync().catch(fail);
