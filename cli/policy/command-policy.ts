import { closeSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { FailedAttempt } from "../../engine/core/protocol.ts";
import type { Answer, Request, Terms } from "../../engine/policy/contract.ts";
import { notAReply, repliedTwice } from "../../engine/policy/failures.ts";
import { isObject } from "../../engine/policy/text.ts";
import { IS_POSIX, LineProcess } from "./line-process.ts";
import { ProcessPolicy, SECONDS_TO_FINISH } from "./process-policy.ts";
import { RequestPipe } from "./request-pipe.ts";
import { commandIn } from "./source.ts";

/** For `signalbox_pdb.py`: this descriptor turns readable at the turn to stop in, and the next two are our terminal. */
const PAUSE = 4;

type Input = Pick<RequestPipe, "write" | "flush" | "isRead" | "close">;

/** Where we cannot see a command read, one that is running is taken to be reading. */
const blindInput = (process: LineProcess): Input => ({
  write: (text) => process.write(0, text),
  flush: () => true,
  isRead: () => process.status === null,
  close: () => process.end(0),
});

/** One process's side of the conversation. */
interface Run {
  pipe: Input;
  /** The request that is open. */
  id: string;
  answered: number;
  /** It has used `reply_to`, so no line without that is a reply. */
  tagsReplies: boolean;
  /** Replies that have not been taken. Two are enough to show that it talks out of turn. */
  heard: (string | FailedAttempt)[];
}

/**
 * Three things keep a reply from being played for another request. An object with none of a reply's keys is only output.
 * A request is held back until the command reads again, so a second reply is seen for what it is. And a command that
 * reads ahead, which defeats that, is found out by the count of its replies at the end, unless it uses `reply_to`.
 */
export class CommandPolicy extends ProcessPolicy {
  private run!: Run;
  private hasRead = false;
  private hasReplied = false;
  private slowestMs = 0;

  launch(): LineProcess {
    if (this.process) return this.process;
    const { inspecting, signal } = this.options;
    const pipe = IS_POSIX ? new RequestPipe() : null;
    this.process = new LineProcess({
      command: commandIn(this.source)!,
      env: environment(inspecting),
      input: pipe?.input ?? "pipe",
      more: inspecting ? ["pipe", 0, 2] : [],
      answersOn: 1,
      onLine: (line) => this.hear(line),
      onPrint: (text) => this.keepErrorOutput(text),
      signal,
    });
    if (pipe) closeSync(pipe.input);
    this.run = { pipe: pipe ?? blindInput(this.process), id: "", answered: 0, tagsReplies: false, heard: [] };
    return this.process;
  }

  check = () => Promise.resolve();

  protected async exchange(request: Request, terms: Terms): Promise<Answer> {
    const process = this.launch();
    const { run } = this;
    const { pipe, heard } = run;
    const isFresh = run.answered === 0;
    const line = `${JSON.stringify(request)}\n`;
    if (terms.pause) process.write(PAUSE, "\n");

    // The line's first character goes ahead. A command that has taken it is waiting for the rest.
    pipe.write(line[0]);
    const isSettled = () => (!isFresh && heard.length > 0) || pipe.isRead();
    await process.wait(isSettled, isFresh ? this.secondsToStart : terms.seconds, () => true);
    if (!isFresh && heard.length > 0) {
      this.stop();
      return { reply: typeof heard[0] === "string" ? repliedTwice : heard[0], ms: 0 };
    }
    // What came before the first request is no reply to it, unless the command has left without reading, as `echo` does.
    if (pipe.isRead()) heard.length = 0;
    else if (heard.length === 0) return this.neverRead(process, request, terms);

    this.hasRead = true;
    run.id = request.id;
    pipe.write(line.slice(1));
    const ms = await process.wait(
      () => heard.length > 0,
      terms.seconds,
      () => !pipe.flush(),
    );
    this.slowestMs = Math.max(this.slowestMs, ms);
    const reply = heard.shift() ?? this.fail(process, terms.seconds, this.hasReplied ? "" : this.advice);
    if (typeof reply === "string") {
      run.answered++;
      run.id = "";
      this.hasReplied = true;
    } else this.stop();
    return { reply, ms };
  }

  private async neverRead(process: LineProcess, request: Request, terms: Terms): Promise<Answer> {
    const { status, overflowed } = process;
    if (!this.hasRead && !overflowed) {
      throw this.cannotStart(
        status === null
          ? `read no request in ${this.secondsToStart} s`
          : `ended with status ${status} before it read a request`,
      );
    }
    if (this.run.answered === 0) return { reply: this.fail(process, this.secondsToStart), ms: 0 };
    if (status === null) return { reply: this.fail(process, terms.seconds), ms: 1000 * terms.seconds };
    // It left after its last reply, as a command that answers once does.
    this.stop();
    return this.exchange(request, terms);
  }

  private get advice(): string {
    return `It must answer each line as it comes, and flush its output. A reply is a JSON string, or an object with one of ${this.options.replyKeys.join(", ")}`;
  }

  private hear(line: string): void {
    const reply = this.replyIn(line);
    const { id, answered, heard } = this.run;
    const isStarting = id === "" && answered === 0;
    if (reply === null || isStarting) this.keepOutput(`${line}\n`);
    if (reply !== null && heard.length < 2 && (typeof reply === "string" || !isStarting)) heard.push(reply);
  }

  /** Null if the line is only output. An object is read from its own text, as the game would read it. */
  private replyIn(line: string): string | FailedAttempt | null {
    const { run } = this;
    const value = parsed(line);
    if (isObject(value) && "reply_to" in value) {
      if (value.reply_to !== run.id || run.heard.length > 0) return null;
      run.tagsReplies = true;
      return typeof value.text === "string" ? value.text : line;
    }
    if (run.tagsReplies) return null;
    if (typeof value === "string") return value;
    if (!isObject(value)) return notAReply(line);
    const keys = Object.keys(value);
    return keys.length === 0 || keys.some((key) => this.options.replyKeys.includes(key)) ? line : null;
  }

  override async rest(): Promise<void> {
    if (this.process) await this.checkInStep(this.process, 0);
  }

  async finish(): Promise<void> {
    if (!this.process) return;
    this.run.pipe.close();
    await this.checkInStep(this.process, SECONDS_TO_FINISH);
    this.stop();
  }

  /** One that is a turn behind is still working on its last reply, so it is given the time for that. */
  private async checkInStep(process: LineProcess, leastSeconds: number): Promise<void> {
    const { answered, tagsReplies, heard } = this.run;
    const hasExtraReply = () => answered > 1 && heard.some((reply) => typeof reply === "string");
    await process.wait(hasExtraReply, leastSeconds + (tagsReplies ? 0 : (2 * this.slowestMs) / 1000));
    this.slowestMs = 0;
    if (!hasExtraReply()) return;
    throw this.refusal(
      'wrote more replies than it was sent requests, so some may have been played for the wrong turn. Print all else to standard error, or give each reply the request\'s "id" as "reply_to".',
    );
  }

  override stop(): void {
    if (this.process) this.run.pipe.close();
    super.stop();
  }
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function environment(inspecting: boolean): NodeJS.ProcessEnv {
  // Into a pipe, Python would hold back a reply that is not flushed.
  const usual = { PYTHONUNBUFFERED: "1", ...process.env };
  if (!inspecting) return usual;
  const folders = [process.env.PYTHONPATH, join(import.meta.dirname, "../python")].filter(Boolean);
  return { PYTHONBREAKPOINT: "signalbox_pdb.set_trace", ...usual, PYTHONPATH: folders.join(delimiter) };
}
