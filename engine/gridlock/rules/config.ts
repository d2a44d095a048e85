/** The game's settings with their defaults, in the order that a replay holds them. */
export const DEFAULT_CONFIG = {
  num_agents: 4,
  fleetSize: 50,
  episodeTicks: 4800,
  turnTicks: 240,
  moveTicks: 3,
  serviceTicks: 6,
  dispatchPeriodTicks: 12,
  laneCells: 14,
  cellPx: 8,
  loadTicks: 12,
  orderPeriodTicks: 24,
  backlogMax: 80,
  signalCycleTicks: 96,
  greenNsTicks: 48,
  routeBudgetPerTick: 24,
  jamThreshold: 11,
  turnBudgetSeconds: 22,
  minTurnSpacingSeconds: 10,
  wallClockBudgetSeconds: 660,
  playerConnectTimeoutSeconds: 90,
  cityPath: "gridcity",
  showPlayerLabels: true,
  gameOverTicks: 96,
};

export type Config = typeof DEFAULT_CONFIG;

export const FIRST_TURN = 0;
export const TICKS_PER_SECOND = 24;
export const KEYFRAME_TICKS = 24;

const RUSH_SETTINGS = { episodeTicks: 2880, orderPeriodTicks: 12, wallClockBudgetSeconds: 420 };

/** The settings that bear on play. The rest are for the wall clock or the display. */
const RULE_SETTINGS = [
  "fleetSize",
  "episodeTicks",
  "turnTicks",
  "moveTicks",
  "serviceTicks",
  "dispatchPeriodTicks",
  "laneCells",
  "loadTicks",
  "orderPeriodTicks",
  "backlogMax",
  "signalCycleTicks",
  "greenNsTicks",
  "routeBudgetPerTick",
  "jamThreshold",
] as const;

/** A published preset's name, or else the settings that differ from the defaults. */
export function variantOf(config: Config): string {
  const changesFrom = (preset: Config) => RULE_SETTINGS.filter((key) => config[key] !== preset[key]);
  if (changesFrom({ ...DEFAULT_CONFIG, ...RUSH_SETTINGS }).length === 0) return "rush";
  const changes = changesFrom(DEFAULT_CONFIG).map((key) => `${key}=${config[key]}`);
  return changes.join(" ") || "default";
}

/** The game reads a period or a loading time under 1 as 1. */
export const orderPeriod = (config: Config): number => Math.max(1, config.orderPeriodTicks);
export const releasePeriod = (config: Config): number => Math.max(1, config.dispatchPeriodTicks);
export const loadingTime = (config: Config): number => Math.max(1, config.loadTicks);

export const turnsIn = (config: Config, ticks: number): number => Math.ceil(ticks / config.turnTicks);
