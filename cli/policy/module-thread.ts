/** Loads a module, and answers requests with it. */
import { MAPS_FROM_TABLES } from "../../engine/games/policy-maps.ts";
import { answering, describeThrown } from "../../engine/policy/answering.ts";
import type { AnyDecide, Request } from "../../engine/policy/contract.ts";
import type { Thrown } from "../../engine/policy/failures.ts";
import { passForProcess } from "./as-a-process.ts";

/** First "load", then requests. "end" ends the thread and its process, and "renew" asks for another thread. */
export type ToModule = "load" | { request: Request; pause: boolean } | "end" | "renew";

/** `true` when it is loaded or renewed, or why it is no policy. For a request, the reply's text or what was thrown. */
export type FromModule = true | { refusal: string } | ModuleAnswer;

/** An error that nothing caught, as in a timer, ends the process. */
export type ModuleAnswer = string | (Thrown & { isFatal?: boolean });

// To import one of Node's modules is to load all that it exports, which each episode would pay for.
const { pathToFileURL } = process.getBuiltinModule("url");
const { realpathSync, writeFileSync } = process.getBuiltinModule("fs");
const port = process.getBuiltinModule("worker_threads").parentPort!;

const path = realpathSync(process.argv[2]);
const ANSWERS = Number(process.argv[3]);
const OUR_FILES = new URL("..", import.meta.url).href;
const HERE = pathToFileURL("./").href;

const send = (message: FromModule) => writeFileSync(ANSWERS, `${JSON.stringify(message)}\n`);

function refuse(refusal: string): never {
  send({ refusal });
  process.exit(1);
}

/** Node knows where a syntax error is, but in a thread it says so only of one that comes out of a script. */
function throwWithItsLine(error: SyntaxError): void {
  Object.assign(globalThis, { error });
  process.getBuiltinModule("vm").runInThisContext("throw error // node-do-not-add-exception-line");
}

async function load(): Promise<AnyDecide> {
  const loaded = (await import(pathToFileURL(path).href).catch((error: NodeJS.ErrnoException) => {
    if (/MODULE_NOT_FOUND/.test(error?.code ?? "")) refuse(`did not load. ${error.message.split("\n")[0]}`);
    if (error instanceof SyntaxError) throwWithItsLine(error);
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

const mayHaveLeftSomething = passForProcess();
await new Promise((load) => port.once("message", load));
const decide = await load();
const answer = answering(decide, ({ game, map }) => MAPS_FROM_TABLES[game](map as never));
send(true);

process.on("uncaughtExceptionMonitor", (thrown) => {
  if (process.listenerCount("uncaughtException") > 0) return;
  const { error, stack } = describeThrown(thrown);
  send({ error, stack: tidied(stack), isFatal: true });
});

async function serve(message: ToModule): Promise<void> {
  if (typeof message === "string") {
    // After the module's own listeners, which may start something too.
    if (message === "renew") process.on("exit", () => mayHaveLeftSomething() || port.postMessage("renew"));
    process.exit();
  }
  if (message.pause) await (await import("./inspector.ts")).pauseIn(decide);
  const reply = await answer(message.request);
  send(typeof reply === "string" ? reply : { ...reply, stack: tidied(reply.stack) });
}

port.on("message", (line: string) => void serve(JSON.parse(line) as ToModule));
