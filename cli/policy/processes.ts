import { existsSync } from "node:fs";
import { basename, join, parse, resolve } from "node:path";
import type { PolicyHost, UserPolicy } from "../../engine/policy/contract.ts";
import { statsOf } from "../io/paths.ts";
import type { Program } from "./line-process.ts";
import { MODULE_REPLIES } from "./module-protocol.ts";
import { ProcessPolicy } from "./process-policy.ts";

const commandIn = (source: string): string | undefined => /^exec:(.*)/s.exec(source)?.[1];

/** `mine`, and then `v2/mine`. */
function namesOfFile(path: string): string[] {
  const { dir, name } = parse(path);
  return /\w/.test(basename(dir)) ? [name, `${basename(dir)}/${name}`] : [name];
}

/** Gives each seat's policy a process of its own, and keeps it for that seat's next episode. */
export class PolicyProcesses implements PolicyHost {
  private readonly idle = new Map<string, ProcessPolicy>();

  /** The script's or the program's name. The rest of a command line may hold a secret, and replays are shared. */
  namesOf(source: string): string[] {
    const command = commandIn(source);
    if (command === undefined) return namesOfFile(source);
    const words = (command.match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g) ?? [])
      .filter((word) => !/^\w+=/.test(word))
      .map((word) => word.replace(/["']/g, ""));
    const script = words.find((word) => /\.[a-z]+$/i.test(word) && existsSync(word));
    return namesOfFile(script ?? words.at(0) ?? "exec");
  }

  async start(source: string, seat: number, timeoutSeconds: number): Promise<UserPolicy | null> {
    const program = programOf(source);
    if (!program) return null;
    const key = JSON.stringify([source, seat, timeoutSeconds]);
    const policy = this.idle.get(key) ?? new ProcessPolicy(this.namesOf(source)[0], program, timeoutSeconds);
    this.idle.delete(key);
    if (program.output === MODULE_REPLIES) await policy.start();
    return {
      ask: (request) => policy.ask(request),
      release: () => (this.idle.has(key) ? void policy.finish() : this.idle.set(key, policy)),
    };
  }

  /** Lets the processes see the end of their input. Without this they are killed when the thread ends. */
  async close(): Promise<void> {
    await Promise.all([...this.idle.values()].map((policy) => policy.finish()));
    this.idle.clear();
  }
}

/** Does one job with processes that are gone by the time it returns. */
export async function withProcesses<Result>(job: (host: PolicyHost) => Promise<Result>): Promise<Result> {
  const host = new PolicyProcesses();
  try {
    return await job(host);
  } finally {
    await host.close();
  }
}

function programOf(source: string): Program | null {
  const command = commandIn(source);
  if (command !== undefined) return { command, output: 1 };
  if (!statsOf(source)?.isFile()) return null;
  // As built, which this code's chunk and the host both are.
  const host = join(import.meta.dirname, "../cli/policy-host.js");
  return { command: [process.execPath, host, resolve(source)], output: MODULE_REPLIES };
}
