import { InputError } from "../../engine/core/errors.ts";
import type { FailedAttempt } from "../../engine/core/protocol.ts";
import type { Answer, Printed, Request, StartOptions, Terms } from "../../engine/policy/contract.ts";
import { exited, threw, timedOut, tooLong } from "../../engine/policy/failures.ts";
import { LONGEST_OUTPUT } from "../../engine/policy/log.ts";
import type { LineProcess } from "./line-process.ts";
import { digestOf, namesOf } from "./source.ts";

const LEAST_SECONDS_TO_START = 30;
export const SECONDS_TO_FINISH = 1;
const LONGEST_LAST_WORDS = 4000;

const NODES_OWN_LINES =
  /^(\s+at .*(node:|policy-thread).*|node:internal.*\n.*\n.*\^| {2}code: '\w+'\n\}|Node\.js v.*)$/gm;
const PYTHON_TRACEBACK = /Traceback \(most recent call last\):\n((?: .*\n)+)(\S.*)(?![^]*Traceback \()/;

export type ProcessOptions = StartOptions & { signal?: AbortSignal };

/**
 * One seat's process. After any attempt that may have left it out of step it is replaced, so that a late reply is never
 * taken for the next request's.
 */
export abstract class ProcessPolicy {
  /** Of its files, as they were when they were last loaded. */
  digest: string | null;
  protected readonly source: string;
  protected readonly options: ProcessOptions;
  protected process: LineProcess | null = null;
  /** The start of what it has printed in the attempt at hand, and the length of it all. */
  private printed = { head: "", length: 0 };
  /** The end of its standard error, where a crash says why. */
  private lastWords = "";
  private echoes = false;

  constructor(source: string, options: ProcessOptions) {
    this.source = source;
    this.options = options;
    this.digest = digestOf(source);
  }

  /** Starts the process if there is none, and does not wait for it. */
  abstract launch(): LineProcess;

  /** Rejects if it can be told, without asking it anything, that it cannot start. */
  abstract check(): Promise<void>;

  /** Ends an episode that is not its last. Like `finish`, it rejects if the replies prove to have been out of step. */
  async rest(): Promise<void> {}

  /** Closes its input, gives it a moment to finish by itself, and stops it. */
  abstract finish(): Promise<void>;

  protected abstract exchange(request: Request, terms: Terms): Promise<Answer>;

  async ask(request: Request, terms: Terms): Promise<Answer> {
    this.echoes ||= terms.pause;
    return { ...(await this.exchange(request, terms)), ...this.takePrinted() };
  }

  takePrinted(): Printed {
    const { head, length } = this.printed;
    this.printed = { head: "", length: 0 };
    this.lastWords = "";
    // Half a `draw` line is of no use.
    const output = length > head.length ? head.slice(0, head.lastIndexOf("\n") + 1 || undefined) : head;
    return { output, outputCut: length - output.length };
  }

  stop(): void {
    this.process?.stop();
    this.process = null;
  }

  protected keepOutput(text: string): void {
    if (this.echoes) process.stderr.write(text);
    this.printed.length += text.length;
    this.printed.head += text.slice(0, LONGEST_OUTPUT - this.printed.head.length);
  }

  protected keepErrorOutput(text: string): void {
    this.keepOutput(text);
    this.lastWords = (this.lastWords + text).slice(-LONGEST_LAST_WORDS);
  }

  protected get secondsToStart(): number {
    return this.options.inspecting ? Infinity : Math.max(this.options.timeout ?? 0, LEAST_SECONDS_TO_START);
  }

  /** Why a wait brought no reply. The process is of no more use. */
  protected fail({ status, overflowed }: LineProcess, seconds: number, advice?: string): FailedAttempt {
    this.stop();
    if (overflowed) return tooLong;
    if (status === null) return timedOut(seconds, advice);
    const [, stack, error] = PYTHON_TRACEBACK.exec(this.lastWords) ?? [];
    return error ? threw({ error, stack: stack.trimEnd() }) : exited(status, this.lastWords.trimEnd());
  }

  protected refusal(what: string): InputError {
    this.stop();
    return new InputError("bad-policy", `The policy ${namesOf(this.source)[0]} ${what}`);
  }

  protected cannotStart(why: string): InputError {
    const said = (this.lastWords || this.printed.head.slice(-LONGEST_LAST_WORDS))
      .replace(NODES_OWN_LINES, "")
      .replace(/\n+/g, "\n")
      .trim();
    return this.refusal(`cannot start: it ${why}.${said && `\n${said}`}`);
  }
}
