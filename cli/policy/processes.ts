import type { PolicyHost, StartOptions, UserPolicy } from "../../engine/policy/contract.ts";
import { CommandPolicy } from "./command-policy.ts";
import { ModulePolicy } from "./module-policy.ts";
import type { ProcessPolicy } from "./process-policy.ts";
import { commandIn, isFile, namesOf } from "./source.ts";

/**
 * With `once`, each episode starts afresh, as in the real games. So it does with `ahead`, which gets ready for the next:
 * a command's next process starts while this one plays, and a module's process is kept for a new thread.
 */
type ProcessUse = "once" | "ahead" | "reuse";

/** Gives each seat's policy a process of its own. */
export class PolicyProcesses implements PolicyHost {
  readonly namesOf = namesOf;
  private readonly use: ProcessUse;
  private readonly signal: AbortSignal | undefined;
  private readonly waiting = new Map<string, ProcessPolicy>();

  constructor(use: ProcessUse, signal?: AbortSignal) {
    this.signal = signal;
    this.use = use;
  }

  async start(source: string, seat: number, options: StartOptions): Promise<UserPolicy | null> {
    const isCommand = commandIn(source) !== undefined;
    if (!isCommand && !isFile(source)) return null;
    const launched = () => {
      const policy = new (isCommand ? CommandPolicy : ModulePolicy)(source, {
        ...options,
        signal: this.signal,
      });
      policy.launch();
      return policy;
    };
    const key = JSON.stringify([source, seat, options]);
    const policy = this.waiting.get(key) ?? launched();
    this.waiting.delete(key);
    await policy.check();
    if (this.use === "ahead" && isCommand && !this.waiting.has(key)) this.waiting.set(key, launched());
    return {
      digest: policy.digest,
      module: isCommand ? undefined : source,
      isFunction: !isCommand,
      ask: (request, terms) => policy.ask(request, terms),
      release: async () => {
        const renews = this.use === "ahead" && policy instanceof ModulePolicy;
        if (renews) await policy.renew();
        if (this.use === "reuse") await policy.rest();
        if ((renews || this.use === "reuse") && !this.waiting.has(key)) this.waiting.set(key, policy);
        else await policy.finish();
        return policy.takePrinted();
      },
    };
  }

  /** Lets reused processes see the end of their input. One that was never asked anything is just stopped. */
  async close(): Promise<void> {
    const policies = [...this.waiting.values()];
    this.waiting.clear();
    if (this.use === "reuse") await Promise.all(policies.map((policy) => policy.finish()));
    else for (const policy of policies) policy.stop();
  }
}

/**
 * Does one job with processes that are gone by the time it returns. With `reuse`, each may play many episodes.
 * `signal` ends them whatever they are doing, and the job fails.
 */
export async function withProcesses<Result>(
  job: (host: PolicyHost) => Promise<Result>,
  { reuse = false, signal }: { reuse?: boolean; signal?: AbortSignal } = {},
): Promise<Result> {
  const host = new PolicyProcesses(reuse ? "reuse" : "once", signal);
  try {
    return await job(host);
  } finally {
    await host.close();
  }
}
