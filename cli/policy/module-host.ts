/**
 * The process in which a module runs, so that it can be stopped whatever it is doing. Each episode gets a new thread,
 * which shares no variable, global or timer with the last, and costs far less than a new process.
 */
import { writeSync } from "node:fs";
import { Socket } from "node:net";
import { inspect } from "node:util";
import { Worker } from "node:worker_threads";

const [path, descriptor] = process.argv.slice(2);
const channel = new Socket({ fd: Number(descriptor) }).setEncoding("utf8");

function startThread(): Worker {
  let leavesNothing = false;
  // The thread writes what it prints by itself.
  return new Worker(new URL("policy-thread.js", import.meta.url), {
    argv: [path],
    stdout: true,
    stderr: true,
  })
    .on("message", (line: string | null) => (line === null ? (leavesNothing = true) : channel.write(line)))
    .on("error", (error) => writeSync(2, `${error instanceof Error ? error.stack : inspect(error)}\n`))
    .on("exit", (status) => {
      if (!leavesNothing) return channel.end(() => process.exit(status));
      channel.write("true\n");
      thread = startThread();
    });
}

let thread = startThread();
let line = "";
channel.on("data", (text: string) => {
  line += text;
  if (!line.endsWith("\n")) return;
  thread.postMessage(line);
  line = "";
});
channel.on("end", () => process.exit());
