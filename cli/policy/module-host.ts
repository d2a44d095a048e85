/**
 * The process in which a module runs, so that it can be stopped whatever it is doing. Each episode gets a new thread,
 * which shares no variable, global or timer with the last, and costs far less than a new process.
 */
import { writeSync } from "node:fs";
import { Socket } from "node:net";
import { inspect } from "node:util";
import { Worker } from "node:worker_threads";

const THREAD = new URL("policy-thread.js", import.meta.url);
const [path, requests, answers] = process.argv.slice(2);

/** The thread writes its own answers and output. Its one message says that it leaves nothing behind, and may be renewed. */
function startThread(): Worker {
  let renews = false;
  return new Worker(THREAD, { argv: [path, answers], stdout: true, stderr: true })
    .on("message", () => (renews = true))
    .on("error", (error) => writeSync(2, `${error instanceof Error ? error.stack : inspect(error)}\n`))
    .on("exit", (status) => {
      if (!renews) process.exit(status);
      writeSync(Number(answers), "true\n");
      thread = startThread();
    });
}

let thread = startThread();
let line = "";
new Socket({ fd: Number(requests) })
  .setEncoding("utf8")
  .on("end", () => process.exit())
  .on("data", (text: string) => {
    line += text;
    if (!line.endsWith("\n")) return;
    thread.postMessage(line);
    line = "";
  });
