import { spawn, type ChildProcess } from "node:child_process";
import type { Socket } from "node:net";
import { setImmediate } from "node:timers/promises";
import { LONGEST_REPLY } from "../../engine/policy/contract.ts";

/** Windows has neither process groups nor named pipes of this kind. */
export const IS_POSIX = process.platform !== "win32";
const LIFELINE = 3;
/** The longest that a wait goes without looking at the clock. A gap much longer means that we were not running. */
const NAP_MS = 50;
const LONGEST_GAP_MS = 5 * NAP_MS;

/** Runs a program in a group of its own. The lifeline closes however we end, even by SIGKILL, and the group goes with it. */
const supervisor = (redirection: string) => `
(read -r line <&${LIFELINE}; kill -s KILL 0) >/dev/null 2>&1 &
"$@" ${LIFELINE}<&- ${redirection}
exit`;

type Descriptor = number | "pipe" | "ignore";

interface Program {
  /** A line for the shell, or a program and its arguments. */
  command: string | string[];
  env?: NodeJS.ProcessEnv;
  input: Descriptor;
  /** Descriptors from 4 on. */
  more: Descriptor[];
  /** The descriptor on which it answers. If that is not standard output, all that it prints is kept in order. */
  answersOn: number;
  onLine: (line: string) => void;
  onPrint: (text: string) => void;
  /** Stops it, and makes any wait for it throw. */
  signal?: AbortSignal;
}

/** A child that answers in lines. It never keeps us alive, and never outlives us. */
export class LineProcess {
  /** Its exit status, once it has ended and all that it wrote has been heard. */
  status: string | null = null;
  overflowed = false;
  private readonly child: ChildProcess;
  private readonly pipes: (Socket | null)[];
  private readonly signal: AbortSignal | undefined;
  private partial = "";
  private stopped = false;
  private wake = () => {};

  constructor(program: Program) {
    const { answersOn, onLine, onPrint } = program;
    this.signal = program.signal;
    const child = (this.child = launch(program));
    this.pipes = (child.stdio ?? []) as (Socket | null)[];
    child.unref();
    // A broken pipe shows as the end of the process.
    for (const pipe of this.pipes) pipe?.unref().on("error", () => {});
    for (const printed of [1, 2].filter((descriptor) => descriptor !== answersOn))
      this.pipes[printed]?.setEncoding("utf8").on("data", onPrint);
    this.pipes[answersOn]?.setEncoding("utf8").on("data", (text: string) => this.receive(text, onLine));

    const end = async (status: string) => {
      await drain();
      // The last line needs no line break.
      this.receive("\n", onLine);
      this.status = status;
      this.stop();
    };
    child.on("error", (error) => void end(error.message));
    child.on("exit", (code, signal) => void end(String(code ?? signal)));
  }

  write(descriptor: number, text: string): void {
    this.pipes[descriptor]?.write(text);
  }

  end(descriptor: number): void {
    this.pipes[descriptor]?.end();
  }

  /**
   * Waits until `isDone`, the process's end or the deadline, and then hears what was written by then. It gives the
   * milliseconds that passed while we were running. `polls` is for what no event tells of.
   */
  async wait(isDone: () => boolean, seconds: number, polls = () => false): Promise<number> {
    let [spentMs, lookedAt] = [0, performance.now()];
    while (this.status === null && !this.overflowed && spentMs < 1000 * seconds && !isDone()) {
      if (this.signal?.aborted) this.stop();
      this.signal?.throwIfAborted();
      const napMs = Math.min(polls() ? spentMs / 8 : NAP_MS, NAP_MS, 1000 * seconds - spentMs);
      let timer;
      await new Promise<void>((wake) => (timer = setTimeout((this.wake = wake), napMs)));
      clearTimeout(timer);
      const gapMs = performance.now() - lookedAt;
      lookedAt += gapMs;
      spentMs += gapMs > LONGEST_GAP_MS ? napMs : gapMs;
    }
    await drain();
    return spentMs;
  }

  /** Ends it, and all that it started. */
  stop(): void {
    const { pid } = this.child;
    try {
      if (!this.stopped && pid !== undefined) process.kill(IS_POSIX ? -pid : pid, "SIGKILL");
    } catch {
      // It has gone already.
    }
    this.stopped = true;
    for (const pipe of this.pipes) pipe?.destroy();
    this.wake();
  }

  private receive(text: string, onLine: Program["onLine"]): void {
    if (this.overflowed) return;
    const lines = text.split("\n");
    lines[0] = this.partial + lines[0];
    this.partial = lines.pop()!;
    for (const line of lines) if (line.trim() !== "") onLine(line);
    // Twice, since a reply's text may be escaped.
    this.overflowed = this.partial.length > 2 * LONGEST_REPLY;
    this.wake();
  }
}

/** Lets the event loop read every pipe once. The first turn may come before it polls. */
async function drain(): Promise<void> {
  await setImmediate();
  await setImmediate();
}

function launch({ command, env, input, more, answersOn }: Program): ChildProcess {
  const stdio = [input, "pipe", "pipe", "pipe", ...more] satisfies Descriptor[];
  const isLine = typeof command === "string";
  if (!IS_POSIX)
    return spawn(isLine ? command : command[0], isLine ? [] : command.slice(1), {
      stdio,
      env,
      shell: isLine,
    });
  const words = isLine ? ["/bin/sh", "-c", command] : command;
  const script = supervisor(answersOn === 1 ? "" : ">&2");
  return spawn("/bin/sh", ["-c", script, "signalbox", ...words], { stdio, env, detached: true });
}
