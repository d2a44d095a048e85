/** Puts users' policies in seats: starts them, and lets them go. */
import { badSetting, InputError } from "../core/errors.ts";
import type { Takeover } from "../core/fork.ts";
import type { GameModule } from "../core/game.ts";
import { withVersion } from "../core/provenance.ts";
import type { Play } from "../core/turn-loop.ts";
import { askSeat, sittingFor, type NamedPolicy, type Sitting } from "./asking.ts";
import {
  DEFAULT_TIMEOUT_SECONDS,
  type PolicyChoice,
  type PolicyOptions,
  type UserPolicy,
} from "./contract.ts";
import { functionPolicy } from "./function-policy.ts";
import { defaultNames, splitName } from "./naming.ts";
import { cut } from "./text.ts";

const LONGEST_NAME = 64;
const LONGEST_TIMEOUT_SECONDS = 86_400;

/** Does one episode's work, and then lets go of every policy that it started. */
export async function withSeating<Result>(
  game: GameModule,
  play: Play,
  options: PolicyOptions,
  work: (seating: Seating) => Promise<Result>,
): Promise<Result> {
  const seating = new Seating(game, play, options);
  try {
    return await work(seating);
  } finally {
    await seating.release();
  }
}

export class Seating {
  /** The first is the usual one. */
  readonly baselines: string[];
  private readonly game: GameModule;
  private readonly play: Play;
  private readonly options: PolicyOptions;
  private readonly started: UserPolicy[] = [];
  private readonly asking = new Set<Promise<unknown>>();
  private names = new Map<string, string>();
  private sitting: Sitting | undefined;

  constructor(game: GameModule, play: Play, options: PolicyOptions) {
    this.baselines = [...play.baselines.keys()];
    this.game = game;
    this.play = play;
    this.options = options;
  }

  /** Must hear of all the episode's policies before any starts, so as to tell them apart by name. */
  expect(choices: PolicyChoice[]): void {
    const { host } = this.options;
    if (host) this.names = defaultNames(host, choices, this.baselines);
  }

  /** Throws `InputError` if there is no such policy, or it cannot start. */
  async start(choice: PolicyChoice, tenure: Pick<Takeover, "seat" | "turn" | "lasting">): Promise<Takeover> {
    const { seat, turn } = tenure;
    const protocol = await this.game.protocol();
    const { name: fullName, policy } = await this.open(choice, seat);
    const name = cut(fullName, LONGEST_NAME);
    this.started.push(policy);
    return {
      ...tenure,
      name,
      // For one turn, the seat is still its own player's.
      enrol: (episode) =>
        tenure.lasting
          ? withVersion(protocol.enrol(episode, seat, name, turn), [seat, turn, policy.digest ?? ""])
          : episode,
      policyIn: (recorder) => {
        const sitting = (this.sitting ??= sittingFor(this.play, protocol, recorder, this.options));
        return (_, seat, turn) => this.track(askSeat(sitting, { name, policy }, seat, turn));
      },
    };
  }

  async release(): Promise<void> {
    // If one seat could not start, others may still be thinking.
    await Promise.allSettled(this.asking);
    for (const policy of this.started) policy.release?.();
  }

  private track<Value>(asked: Promise<Value>): Promise<Value> {
    const done = () => this.asking.delete(asked);
    this.asking.add(asked);
    asked.then(done, done);
    return asked;
  }

  private async open(choice: PolicyChoice, seat: number): Promise<NamedPolicy> {
    const { timeout = DEFAULT_TIMEOUT_SECONDS, host } = this.options;
    if (!(timeout > 0 && timeout <= LONGEST_TIMEOUT_SECONDS))
      throw badSetting(`The timeout must be above 0 and at most ${LONGEST_TIMEOUT_SECONDS} seconds.`);
    if (typeof choice !== "string") {
      const decide = typeof choice === "function" ? choice : choice?.decide;
      if (typeof decide !== "function")
        throw new InputError("bad-policy", "A policy is a string, a function, or { name, decide }.");
      return { name: choice.name || "policy", policy: functionPolicy(decide, this.game, timeout) };
    }
    const { name, source } = splitName(choice);
    const policy = await host?.start(source, seat, timeout);
    if (policy) return { name: name ?? this.names.get(source)!, policy };
    if (this.baselines.includes(source))
      throw badSetting(`A baseline keeps its own name. Write ${source} alone.`);
    const baselines = this.baselines.join(", ");
    const advice = host
      ? `, and there is no such file. Use ${baselines}, the path of an ES module, or exec:COMMAND.`
      : `. Use ${baselines} or a function.`;
    throw badSetting(`This game has no baseline ${JSON.stringify(cut(choice, 200))}${advice}`);
  }
}
