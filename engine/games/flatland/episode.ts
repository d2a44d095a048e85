import type { Episode, Seat, PolicyStart } from "../../core/episode.ts";
import type { BudgetGuard, Failure, Registration, Results } from "./format/chats.ts";
import type { Directive } from "./format/directive.ts";
import { ALIASES, networkNameOf, SETTING_NAMES, VARIANTS, type Config } from "./rules/config.ts";
import type { Script } from "./rules/simulation.ts";

/** The config's keys that do not affect the world. */
interface Presentation {
  fastMode: boolean;
  showPlayerLabels: boolean;
  players: { name: string }[];
  slots: number[];
}

/** A registration, and where play had reached. In the lobby that is tick 0, before any orders. */
interface TimedRegistration extends Registration {
  tick: number;
  afterOrders: boolean;
}

export interface FlatlandEpisode extends Episode, Script {
  game: "flatland";
  presentation: Presentation;
  registrations: TimedRegistration[];
  directives: Directive[];
  failures: Failure[];
  budgetGuard: BudgetGuard | null;
  /** What only the server knew. These outlive `results` in links and what-ifs. */
  deadSeats: boolean[];
  ordersRejected: number[];
  stopDetail: string;
  /** By tick: the recorded hash's high half, then its low. Two zeros mean that there is none. */
  hashes: Int32Array;
  results: Results | null;
}

/** An episode in which nothing has been decided or recorded yet. */
export function blankEpisode(config: Config, players: Omit<Seat, "alias">[]): FlatlandEpisode {
  return {
    game: "flatland",
    seed: config.seed,
    map: networkNameOf(config),
    variant: variantOf(config),
    seats: players.map(({ name, kind }, seat) => ({ alias: ALIASES[seat], name, kind })),
    turnTicks: config.turnTicks,
    plannedTicks: config.maxTicks,
    madeBy: "game",
    whatIf: null,
    withoutTalk: false,
    policies: players.map(() => []),
    config,
    orders: [],
    stop: null,
    presentation: {
      fastMode: true,
      showPlayerLabels: false,
      players: players.map(({ name }) => ({ name })),
      slots: [],
    },
    registrations: [],
    directives: [],
    failures: [],
    budgetGuard: null,
    deadSeats: players.map(() => false),
    ordersRejected: players.map(() => 0),
    stopDetail: "",
    hashes: new Int32Array(0),
    results: null,
    recordedTicks: null,
    recordedOutcome: null,
  };
}

/** The tick at which a turn's orders are given. */
export const tickOfTurn = ({ turnTicks }: Episode, turn: number): number => (turn - 1) * turnTicks;

/** The turns that the yielder played in a seat's place, in order, of those begun before a tick. */
export function fallbackTurns(episode: FlatlandEpisode, seat: number, beforeTick: number): number[] {
  const lost = episode.directives.filter(
    (directive) => directive.seat === seat && directive.source === "fallback",
  );
  const turns = [...new Set(lost.map(({ turn }) => turn))].sort((a, b) => a - b);
  return turns.filter((turn) => tickOfTurn(episode, turn) < beforeTick);
}

/** Who plays each seat, by the game's own records. A seat that never registered is the yielder's. */
export function registeredPolicies({ registrations, deadSeats }: FlatlandEpisode): PolicyStart[][] {
  return deadSeats.map((isDead, seat) => {
    const registration = registrations.findLast(({ slot }) => slot === seat);
    if (!registration) return isDead ? [[1, "yielder"]] : [];
    return registration.kind === "scripted" ? [[1, registration.baseline]] : [];
  });
}

/** A what-if is not charged with what its recording's player did in turns that a baseline now plays. */
export function excuseHandedOverSeats(episode: FlatlandEpisode): void {
  if (!episode.whatIf) return;
  const sourcesOf = (seat: number) =>
    episode.directives.flatMap((turn) => (turn.seat === seat ? turn.source : []));
  episode.deadSeats = episode.deadSeats.map((isDead, seat) => isDead && sourcesOf(seat)[0] !== "scripted");
  episode.ordersRejected = episode.ordersRejected.map((count, seat) =>
    sourcesOf(seat).includes("llm") ? count : 0,
  );
}

function variantOf(config: Config): string {
  const shipped = VARIANTS[config.networkPool];
  const changes = SETTING_NAMES.filter((name) => config[name] !== shipped[name]);
  return [config.networkPool, ...changes.map((name) => `${name}=${config[name]}`)].join(" ");
}
