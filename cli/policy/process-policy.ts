import { InputError } from "../../engine/core/errors.ts";
import type { FailedAttempt } from "../../engine/core/protocol.ts";
import { threw, timedOut, tooLong, type Request } from "../../engine/policy/contract.ts";
import { isObject } from "../../engine/policy/text.ts";
import { LineProcess, type Heard, type Program } from "./line-process.ts";
import { MODULE_READY, MODULE_REPLIES, MODULE_THREW } from "./module-protocol.ts";

/** A short timeout is meant for decisions, and Node must still have time to start. */
const LEAST_SECONDS_TO_LOAD = 10;
const SECONDS_TO_FINISH = 1;
const NEVER_WROTE = ". It must answer each line as it comes, and flush its output";

/**
 * One seat's process. After any attempt that may have left it out of step it is replaced, so that a late
 * reply is never taken for the next turn's.
 */
export class ProcessPolicy {
  private readonly name: string;
  private readonly program: Program;
  private readonly timeoutSeconds: number;
  private process: LineProcess | null = null;
  private hasStarted = false;
  private hasWritten = false;

  constructor(name: string, program: Program, timeoutSeconds: number) {
    this.name = name;
    this.program = program;
    this.timeoutSeconds = timeoutSeconds;
  }

  private get isModule(): boolean {
    return this.program.output === MODULE_REPLIES;
  }

  /** Starts it if it is not running. A module says when it has loaded; a command shows it by reading. */
  async start(): Promise<FailedAttempt | null> {
    if (this.process) return null;
    this.process = new LineProcess(this.program);
    if (!this.isModule) return null;
    const seconds = Math.max(this.timeoutSeconds, LEAST_SECONDS_TO_LOAD);
    const outcome = await this.process.next(seconds);
    if (outcome.kind === "line" && outcome.line === MODULE_READY) {
      this.hasStarted = true;
      return null;
    }
    const failure = this.fail(outcome);
    if (this.hasStarted) return failure;
    throw this.cannotStart(outcome.kind === "timeout" ? `did not load in ${seconds} s` : "did not load");
  }

  async ask(request: Request): Promise<string | FailedAttempt> {
    if (this.process?.unheard?.kind === "line") {
      this.stop();
      return { cause: "parse_error", detail: "the policy wrote more than one line for the last request" };
    }
    if (this.process?.unheard) this.stop();
    const isFresh = !this.process;
    const failure = await this.start();
    if (failure) return failure;

    this.process!.send(JSON.stringify(request));
    const outcome = await this.process!.next(this.timeoutSeconds);
    if (outcome.kind === "ended" && outcome.leftUnread) {
      this.stop();
      if (!this.hasStarted)
        throw this.cannotStart(`ended with status ${outcome.status} before it read a request`);
      // It left after its last reply, as a command that answers once does. This request never reached it.
      if (!isFresh) return this.ask(request);
    }
    this.hasStarted = true;
    if (outcome.kind !== "line") return this.fail(outcome);
    this.hasWritten = true;
    if (this.isModule && outcome.line === MODULE_THREW) return threw;
    return replyIn(outcome.line) ?? this.fail(outcome);
  }

  async finish(): Promise<void> {
    await this.process?.finish(SECONDS_TO_FINISH);
    this.process = null;
  }

  private stop(): void {
    this.process?.stop();
    this.process = null;
  }

  private fail(outcome: Heard): FailedAttempt {
    this.stop();
    switch (outcome.kind) {
      case "timeout": {
        const failure = timedOut(this.timeoutSeconds);
        return this.isModule || this.hasWritten
          ? failure
          : { ...failure, detail: failure.detail + NEVER_WROTE };
      }
      case "overflow":
        return tooLong;
      case "ended":
        return { cause: "transport_error", detail: `the policy exited with status ${outcome.status}` };
      case "line":
        return {
          cause: "parse_error",
          detail: "the policy wrote a line that is not a JSON object, or raw text as a JSON string",
          evidence: outcome.line,
        };
    }
  }

  private cannotStart(what: string): InputError {
    return new InputError(
      "bad-policy",
      `The policy ${this.name} cannot start: it ${what}. Its own error output, if any, is above.`,
    );
  }
}

/** An object is read from its own text, as the game would read it. */
function replyIn(line: string): string | null {
  try {
    const value: unknown = JSON.parse(line);
    return typeof value === "string" ? value : isObject(value) ? line : null;
  } catch {
    return null;
  }
}
