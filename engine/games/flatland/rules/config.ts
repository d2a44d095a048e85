import { SEAT_COUNT } from "../../../core/episode.ts";

export const POOLS = {
  mainline: ["main_a", "main_b", "main_c"],
  branchline: ["branch_a", "branch_b", "branch_c"],
};
export type Pool = keyof typeof POOLS;

/** The whole-number settings, in the order that the game writes them. */
export const DEFAULT_SETTINGS = {
  trainsPerSeat: 6,
  maxTicks: 496,
  turnTicks: 16,
  parOnTime: 15,
  slackTicks: 24,
  minJourneyCells: 12,
  departStagger: 4,
  malfunctionRate: 300,
  minDuration: 8,
  maxDuration: 24,
  jamTicks: 12,
  deadlockTicks: 24,
  quiesceTicks: 120,
};
export type Settings = typeof DEFAULT_SETTINGS;
export const SETTING_NAMES = Object.keys(DEFAULT_SETTINGS) as (keyof Settings)[];

/** The settings with which the game ships each pool. */
export const VARIANTS: Record<Pool, Settings> = {
  mainline: DEFAULT_SETTINGS,
  branchline: { ...DEFAULT_SETTINGS, trainsPerSeat: 4, parOnTime: 9, malfunctionRate: 200 },
};

/** All that shapes the world. */
export interface Config extends Settings {
  seed: bigint;
  networkPool: Pool;
}

/** Every config is made here, since the step runs much faster on objects that all have one shape. */
export const configOf = (seed: bigint, networkPool: Pool, settings: Partial<Settings> = {}): Config => ({
  seed,
  networkPool,
  ...DEFAULT_SETTINGS,
  ...settings,
});

export const FIRST_TURN = 1;

export const ALIASES = ["Alpha", "Beta", "Gamma", "Delta"];

export const networkNameOf = ({ networkPool, seed }: Config): string => POOLS[networkPool][Number(seed % 3n)];

export const turnCountOf = ({ maxTicks, turnTicks }: Settings): number => Math.ceil(maxTicks / turnTicks);

export const trainCountOf = ({ trainsPerSeat }: Settings): number => SEAT_COUNT * trainsPerSeat;

/** The seat that dispatches a train. */
export const ownerOf = ({ trainsPerSeat }: Settings, train: number): number =>
  Math.floor(train / trainsPerSeat);
