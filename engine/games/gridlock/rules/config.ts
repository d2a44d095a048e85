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

export const LARGEST_FLEET = 200;
export const FIRST_TURN = 0;
export const TICKS_PER_SECOND = 24;
export const KEYFRAME_TICKS = 24;

const RUSH_SETTINGS = { episodeTicks: 2880, orderPeriodTicks: 12, wallClockBudgetSeconds: 420 };

/**
 * The settings that bear on play. The rest are for the wall clock or the display. Configs are put
 * together in many ways, and the step runs much faster on objects that all have one shape.
 */
export const rulesOf = (config: Config) => ({
  fleetSize: config.fleetSize,
  episodeTicks: config.episodeTicks,
  turnTicks: config.turnTicks,
  moveTicks: config.moveTicks,
  serviceTicks: config.serviceTicks,
  dispatchPeriodTicks: config.dispatchPeriodTicks,
  laneCells: config.laneCells,
  loadTicks: config.loadTicks,
  orderPeriodTicks: config.orderPeriodTicks,
  backlogMax: config.backlogMax,
  signalCycleTicks: config.signalCycleTicks,
  greenNsTicks: config.greenNsTicks,
  routeBudgetPerTick: config.routeBudgetPerTick,
  jamThreshold: config.jamThreshold,
});

export type Rules = ReturnType<typeof rulesOf>;

const RULE_SETTINGS = Object.keys(rulesOf(DEFAULT_CONFIG)) as (keyof Rules)[];

/** A published preset's name, or else the settings that differ from the defaults. */
export function variantOf(config: Config): string {
  const changesFrom = (preset: Config) => RULE_SETTINGS.filter((key) => config[key] !== preset[key]);
  if (changesFrom({ ...DEFAULT_CONFIG, ...RUSH_SETTINGS }).length === 0) return "rush";
  const changes = changesFrom(DEFAULT_CONFIG).map((key) => `${key}=${config[key]}`);
  return changes.join(" ") || "default";
}

/** The game reads a period or a loading time under 1 as 1. */
export const orderPeriod = (config: Rules): number => Math.max(1, config.orderPeriodTicks);
export const releasePeriod = (config: Rules): number => Math.max(1, config.dispatchPeriodTicks);
export const loadingTime = (config: Rules): number => Math.max(1, config.loadTicks);

export const turnsIn = (config: Rules, ticks: number): number => Math.ceil(ticks / config.turnTicks);
