/** Puts users' policies in seats: starts them, and lets them go. */
import { AS_RECORDED } from "../core/edit.ts";
import type { Episode } from "../core/episode.ts";
import { badSetting, InputError } from "../core/errors.ts";
import type { Takeover } from "../core/fork.ts";
import type { GameModule } from "../core/game.ts";
import type { Protocol } from "../core/protocol.ts";
import { withVersion } from "../core/provenance.ts";
import { ownDecisions, type Tactics } from "../core/tactics.ts";
import type { Play, Policy } from "../core/turn-loop.ts";
import { amendedBy, checkTactics, digestWith } from "./amended.ts";
import { Asker, sharedBySeats, type SharedBySeats } from "./asking.ts";
import { type PolicyChoice, type PolicyOptions, type UserPolicy } from "./contract.ts";
import { functionPolicy } from "./function-policy.ts";
import { defaultNames, quoteChoice, splitChoice } from "./naming.ts";
import { cut } from "./text.ts";

const LONGEST_NAME = 64;
const LONGEST_AMENDED_NAME = 160;
const LONGEST_TIMEOUT_SECONDS = 86_400;

type Tenure = Pick<Takeover, "seat" | "turn" | "lasting" | "isReply">;
type Player = Pick<Takeover, "name" | "policyIn"> & Pick<UserPolicy, "digest">;

/** The episode that a what-if is made from. */
interface Recording {
  episode: Episode;
  redecide: boolean;
}

const partsOf = (choice: PolicyChoice): ReturnType<typeof splitChoice> =>
  typeof choice === "string"
    ? splitChoice(choice)
    : { source: "", tactics: (typeof choice === "object" && choice?.tactics) || [] };

/** With tactics it is no longer the game's baseline, so its turns are recorded as any user's policy's are. */
const asUsersOwn = (baseline: Policy, name: string): Player => ({
  name,
  policyIn: () => async (simulation, seat, turn) => ({
    ...(await baseline(simulation, seat, turn)),
    source: "llm",
    policy: name,
  }),
});

/** The seat's recorded decisions, for tactics to amend. It stays its own player's. */
function asRecorded(play: Play, tactics: Tactics, name: string, recording?: Recording) {
  if (!recording)
    throw badSetting(
      "A new episode has no recorded decisions. Put a baseline or a module before the tactics.",
    );
  const own = ownDecisions(play, tactics, recording.episode);
  const policy: Policy = (simulation, seat, turn) => ({
    ...own(simulation, seat, turn, recording.redecide),
    policy: name,
  });
  return { name, enrol: (episode: Episode) => episode, policyIn: () => policy };
}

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
  private names = new Map<string, string>();
  private shared: SharedBySeats | undefined;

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

  /** Throws `InputError` if there is no such policy or tactic, or the policy cannot start. */
  async start(choice: PolicyChoice, tenure: Tenure, recording?: Recording): Promise<Takeover> {
    const { name: ownName, source, tactics: ids } = partsOf(choice);
    const nameOf = (base: string) =>
      ownName
        ? cut(ownName, LONGEST_NAME)
        : cut([cut(base, LONGEST_NAME), ...ids].join("+"), LONGEST_AMENDED_NAME);
    if (ids.length === 0) return this.seated(await this.startAsking(choice, tenure, nameOf), tenure);

    const tactics = await this.game.tactics();
    checkTactics(tactics, ids, source);
    const builtIn = source.toLowerCase();
    if (builtIn === AS_RECORDED)
      return amendedBy(tactics, ids, {
        ...tenure,
        ...asRecorded(this.play, tactics, nameOf(builtIn), recording),
      });
    const baseline = this.play.baselines.get(builtIn);
    const player = baseline
      ? asUsersOwn(baseline, nameOf(builtIn))
      : await this.startAsking(choice, tenure, nameOf);
    const digest = ownName ? await digestWith(ids, player.digest ?? builtIn) : player.digest;
    return amendedBy(tactics, ids, await this.seated({ ...player, digest }, tenure));
  }

  async release(): Promise<void> {
    await settled(this.started.map((asker) => asker.release()));
  }

  private async seated({ name, digest, policyIn }: Player, tenure: Tenure): Promise<Takeover> {
    const protocol = await this.game.protocol();
    const { seat, turn, lasting } = tenure;
    return {
      ...tenure,
      name,
      // For one turn, the seat is still its own player's.
      enrol: (episode) =>
        lasting
          ? withVersion(protocol.enrol(episode, seat, name, turn), [seat, turn, name, digest ?? ""])
          : episode,
      policyIn,
    };
  }

  private async startAsking(
    choice: PolicyChoice,
    { seat, isReply }: Tenure,
    nameOf: (base: string) => string,
  ): Promise<Player> {
    const protocol = await this.game.protocol();
    const { name: base, policy } = await this.open(choice, seat, protocol);
    const name = nameOf(base);
    const asker = new Asker(name, policy, isReply ? () => {} : this.options.onAttempt);
    this.started.push(asker);
    return {
      name,
      digest: policy.digest,
      policyIn: (recorder) => {
        const shared = (this.shared ??= sharedBySeats(this.play, protocol, recorder, this.options));
        return (_, seat, turn) => asker.decide({ shared, seat, turn });
      },
    };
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
    const { name, source } = splitChoice(choice);
    const inspecting = inspectTurn !== undefined;
    const policy = await host?.start(source, seat, { timeout, inspecting, replyKeys: protocol.replyKeys });
    if (policy) return { name: this.names.get(source) ?? "", policy };
    if (this.baselines.includes(source))
      throw badSetting(`A baseline keeps its own name. Write ${source} alone.`);
    const { playbook } = await this.game.tactics();
    if (playbook.tactics.some(({ id }) => id === source))
      throw badSetting(
        `${source} is a tactic. Put a policy before it, as in ${this.baselines[0]}+${source}.`,
      );
    const baselines = this.baselines.join(", ");
    const advice = host
      ? `, and there is no such file. Use ${baselines}, the path of a module, or exec:COMMAND.`
      : `. Use ${baselines} or a function.`;
    // What follows a name may be a secret, as in KEY=VALUE before a command that lacks its exec:.
    throw badSetting(`This game has no baseline ${quoteChoice(name ? choice : source)}${advice}`);
  }
}
