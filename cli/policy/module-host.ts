/** Runs one ES-module policy as a process, so that it can be stopped whatever it is doing. */
import { realpathSync, writeSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { gameNamed } from "../../engine/games/index.ts";
import type { AnyDecide, Request } from "../../engine/policy/contract.ts";
import { answering } from "../../engine/policy/function-policy.ts";
import { MODULE_READY, MODULE_REPLIES, MODULE_THREW } from "./module-protocol.ts";

const send = (line: string) => writeSync(MODULE_REPLIES, `${line}\n`);

const path = process.argv[2];

function refuse(reason: string): never {
  console.error(`${path} ${reason}`);
  process.exit(1);
}

const { default: decide } = (await import(pathToFileURL(path).href).catch((error: NodeJS.ErrnoException) => {
  if (error?.code === "ERR_UNKNOWN_FILE_EXTENSION" && error.message.endsWith(realpathSync(path)))
    refuse("is not JavaScript. Give the command that runs it, as in exec:python3 mine.py");
  // Node says where better than we could.
  throw error;
})) as { default: unknown };
if (typeof decide !== "function")
  refuse("needs a default export: export default function decide(view) { … }");
const answer = answering(decide as AnyDecide, gameNamed);
send(MODULE_READY);

let lastError = "";
for await (const line of createInterface(process.stdin)) {
  try {
    send(JSON.stringify(await answer(JSON.parse(line) as Request)));
  } catch (error) {
    // A policy that throws at every turn would bury everything else.
    if (inspect(error) !== lastError) console.error((lastError = inspect(error)));
    send(MODULE_THREW);
  }
}
process.exit();
