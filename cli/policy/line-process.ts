import { spawn, type ChildProcess, type StdioOptions } from "node:child_process";
import type { Socket } from "node:net";
import { LONGEST_REPLY } from "../../engine/policy/contract.ts";

const LIFELINE = 3;
const HAS_PROCESS_GROUPS = process.platform !== "win32";

/**
 * Runs a program in a group of its own. The lifeline closes however we end, even by SIGKILL or with our
 * thread, and the group goes with it. When the program ends, its status comes back up the lifeline, and
 * the script's own status says whether it left a line unread.
 */
const SUPERVISOR = `
(read -r line <&${LIFELINE}; kill -s KILL 0) >/dev/null 2>&1 &
"$@" ${LIFELINE}<&-
echo $? >&${LIFELINE}
read -r line`;

export type Heard =
  | { kind: "line"; line: string }
  | { kind: "ended"; status: string; leftUnread: boolean }
  | { kind: "timeout" }
  | { kind: "overflow" };

export interface Program {
  /** A line for the shell, or a program and its arguments. */
  command: string | string[];
  /** The descriptor on which it answers. Whatever else it prints goes to our standard error. */
  output: number;
}

/** A child that answers each line with a line. It never keeps us alive, and never outlives us. */
export class LineProcess {
  private readonly child: ChildProcess;
  private readonly outcomes: Heard[] = [];
  private partial = "";
  private stopped = false;
  private onHeard = () => {};

  constructor(program: Program) {
    const child = (this.child = launch(program));
    const pipes = child.stdio as (Socket | null)[];
    child.unref();
    // A broken pipe shows as the end of the process.
    for (const pipe of pipes) pipe?.unref().on("error", () => {});
    pipes[program.output]?.setEncoding("utf8").on("data", (text: string) => this.receive(text));

    let status: string | undefined;
    pipes[LIFELINE]?.once("data", (text) => {
      status = String(text).trim();
      child.stdin?.end();
    });
    child.on("error", (error) => (status = error.message));
    child.on("exit", () => this.stop());
    child.on("close", (code, signal) => {
      // The last line needs no line break.
      this.receive("\n");
      const leftUnread = status !== undefined && code === 0;
      this.report({ kind: "ended", status: status ?? String(code ?? signal), leftUnread });
    });
  }

  /** What it has done since it was last heard. */
  get unheard(): Heard | undefined {
    return this.outcomes.at(0);
  }

  send(line: string): void {
    this.child.stdin?.write(`${line}\n`);
  }

  next(seconds: number): Promise<Heard> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.report({ kind: "timeout" }), 1000 * seconds);
      this.onHeard = () => {
        clearTimeout(timer);
        this.onHeard = () => {};
        resolve(this.outcomes.shift()!);
      };
      if (this.unheard) this.onHeard();
    });
  }

  /** Closes its input, and gives it a moment to finish by itself. */
  async finish(seconds: number): Promise<void> {
    this.child.stdin?.end();
    await this.next(seconds);
    this.stop();
  }

  /** Ends it, and all that it started. */
  stop(): void {
    const { pid } = this.child;
    if (this.stopped || pid === undefined) return;
    this.stopped = true;
    try {
      process.kill(HAS_PROCESS_GROUPS ? -pid : pid, "SIGKILL");
    } catch {
      // It has gone already.
    }
  }

  private receive(text: string): void {
    const lines = text.split("\n");
    lines[0] = this.partial + lines[0];
    this.partial = lines.pop()!;
    if (this.partial.length > LONGEST_REPLY) {
      this.partial = "";
      this.report({ kind: "overflow" });
    }
    for (const line of lines) if (line.trim() !== "") this.report({ kind: "line", line });
  }

  private report(outcome: Heard): void {
    // Two are enough to show that it talks out of turn, and a flood must not fill our memory.
    if (this.outcomes.length < 2) this.outcomes.push(outcome);
    else this.stop();
    this.onHeard();
  }
}

function launch({ command, output }: Program): ChildProcess {
  const stdio: StdioOptions = ["pipe", 2, 2, "pipe"];
  stdio[output] = "pipe";
  const isLine = typeof command === "string";
  if (!HAS_PROCESS_GROUPS) {
    const [file, ...args] = isLine ? [command] : command;
    return spawn(file, args, { stdio, shell: isLine });
  }
  const words = isLine ? ["/bin/sh", "-c", command] : command;
  return spawn("/bin/sh", ["-c", SUPERVISOR, "signalbox", ...words], { stdio, detached: true });
}
