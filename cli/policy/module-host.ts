/** Runs one module as a process, so that it starts afresh and can be stopped whatever it is doing. */
import { realpathSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { pathToFileURL } from "node:url";
import { MAPS_FROM_DATA } from "../../engine/games/policy-maps.ts";
import { answering, describeThrown } from "../../engine/policy/answering.ts";
import type { AnyDecide, Request } from "../../engine/policy/contract.ts";
import type { Thrown } from "../../engine/policy/failures.ts";

export interface ToModule {
  request: Request;
  pause: boolean;
}

/** First `true`, or why it is no policy. Then, for each request, the reply's text or what was thrown. */
export type FromModule = true | { refusal: string } | ModuleAnswer;

/** An error that nothing caught, as in a timer, ends the process. */
export type ModuleAnswer = string | (Thrown & { isFatal?: boolean });

const path = realpathSync(process.argv[2]);
const CHANNEL = Number(process.argv[3]);
const OUR_FILES = new URL("..", import.meta.url).href;
const HERE = pathToFileURL("./").href;

function refuse(refusal: string): never {
  writeSync(CHANNEL, `${JSON.stringify({ refusal })}\n`);
  process.exit(1);
}

async function load(): Promise<AnyDecide> {
  const loaded = (await import(pathToFileURL(path).href).catch((error: NodeJS.ErrnoException) => {
    if (/MODULE_NOT_FOUND/.test(error?.code ?? "")) refuse(`did not load. ${error.message.split("\n")[0]}`);
    // Node says where better than we could.
    if (error?.code !== "ERR_UNKNOWN_FILE_EXTENSION") throw error;
    if (/\.[cm]?ts$/.test(error.message))
      refuse(`is TypeScript, which needs Node 22.18 or later, and this is ${process.versions.node}`);
    if (!error.message.endsWith(path)) throw error;
    refuse("is not JavaScript. Give the command that runs it, as in exec:python3 mine.py");
  })) as { default?: { default?: unknown } };
  // The second is `exports.default`, which is what compilers make of a default export.
  const decide = [loaded.default, loaded.default?.default].find((value) => typeof value === "function");
  return (decide ??
    refuse("needs a default export: export default function decide(view) { … }")) as AnyDecide;
}

/** The user's own frames, with paths as short as they would type them. */
const tidied = (stack: string): string =>
  stack
    .split("\n")
    .filter((frame) => !frame.includes(OUR_FILES))
    .map((frame) =>
      frame.replace(/file:\S+/, (url) => decodeURI(url.replace(HERE, "").replace("file://", ""))),
    )
    .join("\n");

// Node would queue what a pipe has no room for, and that is lost if the policy then spins or exits.
for (const stream of [process.stdout, process.stderr])
  (stream as { _handle?: { setBlocking?: (blocks: true) => void } })._handle?.setBlocking?.(true);

const decide = await load();
const answer = answering(decide, ({ game, map }) => MAPS_FROM_DATA[game](map as never));
const channel = new Socket({ fd: CHANNEL }).setEncoding("utf8");
const send = (message: FromModule) => channel.write(`${JSON.stringify(message)}\n`);
send(true);

process.on("uncaughtExceptionMonitor", (thrown) => {
  if (process.listenerCount("uncaughtException") > 0) return;
  const { error, stack } = describeThrown(thrown);
  send({ error, stack: tidied(stack), isFatal: true });
});

async function serve({ request, pause }: ToModule): Promise<void> {
  if (pause) await (await import("./inspector.ts")).pauseIn(decide);
  const reply = await answer(request);
  send(typeof reply === "string" ? reply : { ...reply, stack: tidied(reply.stack) });
}

let line = "";
channel.on("end", () => process.exit());
channel.on("data", (text: string) => {
  line += text;
  if (!line.endsWith("\n")) return;
  void serve(JSON.parse(line) as ToModule);
  line = "";
});
