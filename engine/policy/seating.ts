/** Puts users' policies in seats: starts them, and lets them go. */
import { badSetting, InputError } from "../core/errors.ts";
import type { Takeover } from "../core/fork.ts";
import type { GameModule } from "../core/game.ts";
import type { Protocol } from "../core/protocol.ts";
import { withVersion } from "../core/provenance.ts";
import type { Play } from "../core/turn-loop.ts";
import { Asker, sittingFor, type Sitting } from "./asking.ts";
import { type PolicyChoice, type PolicyOptions, type UserPolicy } from "./contract.ts";
import { functionPolicy } from "./function-policy.ts";
import { defaultNames, quoteChoice, splitName } from "./naming.ts";
import { cut } from "./text.ts";

const LONGEST_NAME = 64;
const LONGEST_TIMEOUT_SECONDS = 86_400;

/** Like `Promise.all`, but a failure leaves none of the others still at work. */
export async function settled<Value>(promises: Promise<Value>[]): Promise<Value[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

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
  private readonly started: Asker[] = [];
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
  async start(
    choice: PolicyChoice,
    tenure: Pick<Takeover, "seat" | "turn" | "lasting" | "isReply">,
  ): Promise<Takeover> {
    const { seat, turn } = tenure;
    const protocol = await this.game.protocol();
    const { name: fullName, policy } = await this.open(choice, seat, protocol);
    const name = cut(fullName, LONGEST_NAME);
    const asker = new Asker(name, policy, tenure.isReply ? () => {} : this.options.onAttempt);
    this.started.push(asker);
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
        return (_, seat, turn) => this.track(asker.decide(sitting, seat, turn));
      },
    };
  }

  async release(): Promise<void> {
    // If one seat could not start, others may still be thinking.
    await Promise.allSettled(this.asking);
    await settled(this.started.map((asker) => asker.release()));
  }

  private track<Value>(asked: Promise<Value>): Promise<Value> {
    const done = () => this.asking.delete(asked);
    this.asking.add(asked);
    asked.then(done, done);
    return asked;
  }

  private async open(
    choice: PolicyChoice,
    seat: number,
    protocol: Protocol,
  ): Promise<{ name: string; policy: UserPolicy }> {
    const { timeout, host, inspectTurn } = this.options;
    if (timeout !== undefined && !(timeout > 0 && timeout <= LONGEST_TIMEOUT_SECONDS))
      throw badSetting(`The timeout must be above 0 and at most ${LONGEST_TIMEOUT_SECONDS} seconds.`);
    if (typeof choice !== "string") {
      const decide = typeof choice === "function" ? choice : choice?.decide;
      if (typeof decide !== "function")
        throw new InputError("bad-policy", "A policy is a string, a function, or { name, decide }.");
      return { name: choice.name || "policy", policy: functionPolicy(decide, protocol) };
    }
    const { name, source } = splitName(choice);
    const inspecting = inspectTurn !== undefined;
    const policy = await host?.start(source, seat, { timeout, inspecting, replyKeys: protocol.replyKeys });
    if (policy) return { name: name ?? this.names.get(source)!, policy };
    if (this.baselines.includes(source))
      throw badSetting(`A baseline keeps its own name. Write ${source} alone.`);
    const baselines = this.baselines.join(", ");
    const advice = host
      ? `, and there is no such file. Use ${baselines}, the path of an ES module, or exec:COMMAND.`
      : `. Use ${baselines} or a function.`;
    throw badSetting(`This game has no baseline ${quoteChoice(choice)}${advice}`);
  }
}
