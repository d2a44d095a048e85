import { join, resolve } from "node:path";
import type { Answer, Printed, Request, Terms } from "../../engine/policy/contract.ts";
import { threw } from "../../engine/policy/failures.ts";
import { LineProcess } from "./line-process.ts";
import type { FromModule, ModuleAnswer, ToModule } from "./module-thread.ts";
import { ProcessPolicy, SECONDS_TO_FINISH } from "./process-policy.ts";
import { digestOf } from "./source.ts";

/** A module's requests and replies have descriptors of their own, which leaves it free to print. */
const [REQUESTS, ANSWERS] = [4, 5];

/** Node's own lines about its inspector. The user is shown those that matter, and none is the policy's output. */
const INSPECTOR_CHATTER = /^(For help, see: https:\/\/nodejs|Waiting for the debugger|Debugger ending).*\n/gm;
const INSPECTOR_NEWS = /^Debugger (listening on ws:|attached).*\n/gm;

export class ModulePolicy extends ProcessPolicy {
  private heard: FromModule[] = [];
  private isLoaded = false;
  /** The episode whose briefing and map the process has. */
  private episode = "";

  launch(): LineProcess {
    if (this.process) return this.process;
    this.heard = [];
    this.forgetThread();
    // As built, which this code's chunk and the host both are.
    const host = join(import.meta.dirname, "../cli/policy-host.js");
    return (this.process = new LineProcess({
      command: [process.execPath, host, resolve(this.source), String(REQUESTS), String(ANSWERS)],
      input: "ignore",
      more: ["pipe", "pipe"],
      answersOn: ANSWERS,
      onLine: (line) => this.heard.push(JSON.parse(line) as FromModule),
      onPrint: (text) =>
        this.keepErrorOutput(this.options.inspecting ? text.replace(INSPECTOR_CHATTER, "") : text),
      signal: this.options.signal,
    }));
  }

  async check(): Promise<void> {
    if (this.process && this.isLoaded) return;
    this.digest = digestOf(this.source);
    const process = this.launch();
    const refusal = await this.load(process);
    if (this.isLoaded) return;
    const why = process.status === null ? `did not load in ${this.secondsToStart} s` : "did not load";
    throw this.cannotStart(refusal ?? why);
  }

  protected async exchange(request: Request, { seconds, pause }: Terms): Promise<Answer> {
    const process = this.launch();
    await this.load(process);
    if (!this.isLoaded) return { reply: this.fail(process, this.secondsToStart), ms: 0 };
    const brief = request.episode === this.episode ? { ...request, briefing: null, map: null } : request;
    this.episode = request.episode;
    const ms = await this.tell(process, { request: brief, pause }, seconds);
    const reply = this.heard.shift() as ModuleAnswer | undefined;
    if (reply === undefined) return { reply: this.fail(process, seconds), ms };
    if (typeof reply === "string") return { reply, ms };
    if (reply.isFatal) this.stop();
    return { reply: threw(reply), ms };
  }

  override takePrinted(): Printed {
    const printed = super.takePrinted();
    return this.options.inspecting
      ? { ...printed, output: printed.output.replace(INSPECTOR_NEWS, "") }
      : printed;
  }

  async finish(): Promise<void> {
    if (this.process) await this.tell(this.process, "end", SECONDS_TO_FINISH);
    this.stop();
  }

  /** Ends its thread. The process is kept for the next episode, unless anything of the module may be left in it. */
  async renew(): Promise<void> {
    if (this.process) await this.tell(this.process, "renew", SECONDS_TO_FINISH);
    if (this.heard.shift() !== true) this.stop();
    this.forgetThread();
  }

  private forgetThread(): void {
    this.isLoaded = false;
    this.episode = "";
  }

  /** Waits for an answer, and gives the milliseconds that it took. */
  private tell(process: LineProcess, message: ToModule, seconds: number): Promise<number> {
    process.write(REQUESTS, `${JSON.stringify(message)}\n`);
    return process.wait(() => this.heard.length > 0, seconds);
  }

  /** Gives the reason if the file is no policy. */
  private async load(process: LineProcess): Promise<string | undefined> {
    if (this.isLoaded) return;
    await this.tell(process, "load", this.secondsToStart);
    const first = this.heard.shift() as true | { refusal: string } | undefined;
    this.isLoaded = first === true;
    return first === true ? undefined : first?.refusal;
  }
}
