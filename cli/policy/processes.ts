import { join, resolve } from "node:path";
import type { PolicyHost, UserPolicy } from "../../engine/policy/contract.ts";
import type { Program } from "./line-process.ts";
import { MODULE_REPLIES } from "./module-protocol.ts";
import { ProcessPolicy } from "./process-policy.ts";
import { commandIn, digestOf, isFile, namesOf } from "./source.ts";

/** Gives each seat's policy a process of its own, and keeps it for that seat's next episode. */
export class PolicyProcesses implements PolicyHost {
  private readonly idle = new Map<string, ProcessPolicy>();

  readonly namesOf = namesOf;

  async start(source: string, seat: number, timeoutSeconds: number): Promise<UserPolicy | null> {
    const program = programOf(source);
    if (!program) return null;
    const key = JSON.stringify([source, seat, timeoutSeconds]);
    const policy = this.idle.get(key) ?? new ProcessPolicy(this.namesOf(source)[0], program, timeoutSeconds);
    this.idle.delete(key);
    if (program.output === MODULE_REPLIES) await policy.start();
    return {
      digest: digestOf(source),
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
  if (!isFile(source)) return null;
  // As built, which this code's chunk and the host both are.
  const host = join(import.meta.dirname, "../cli/policy-host.js");
  return { command: [process.execPath, host, resolve(source)], output: MODULE_REPLIES };
}
