/** The shapes that files, links and typed settings share. Unknown keys are dropped. */
import * as v from "valibot";
import { bySeat, whole } from "../../../core/shapes.ts";
import { MOST_SETTING } from "../limits.ts";
import { DEFAULT_CONFIG, KEYFRAME_TICKS, LARGEST_FLEET, type Config } from "../rules/config.ts";

export const count = whole(0, Number.MAX_SAFE_INTEGER);

/** A word of the game's own, such as an end rule. Unlike free text, it is shown without quoting. */
export const word = v.pipe(v.string(), v.regex(/^\w{1,40}$/, "expected a single word"));

export const aliases = v.pipe(
  bySeat(word),
  v.check((names) => new Set(names).size === names.length, "expected four different aliases"),
);

export const editTexts = v.array(v.pipe(v.string(), v.regex(/^[\w:.,=+-]{1,300}$/, "expected an edit")));

/** The game's reader also takes numbers written as strings. */
const numeric = v.pipe(
  v.union([v.number(), v.pipe(v.string(), v.trim(), v.decimal("expected a number"))], "expected a number"),
  v.transform(Number),
  v.finite("expected a number"),
);

const setting = (key: keyof Config, min: number, max = MOST_SETTING) =>
  v.nullish(v.pipe(numeric, v.transform(Math.trunc), whole(min, max)), Number(DEFAULT_CONFIG[key]));

const seconds = (key: keyof Config) => v.nullish(numeric, Number(DEFAULT_CONFIG[key]));

/** As wide as the game itself allows, which is wider than the platform's ranges. */
export const config = v.pipe(
  v.object(
    {
      num_agents: setting("num_agents", 4, 4),
      fleetSize: setting("fleetSize", 1, LARGEST_FLEET),
      episodeTicks: setting("episodeTicks", 0, Number.MAX_SAFE_INTEGER),
      turnTicks: setting("turnTicks", KEYFRAME_TICKS),
      moveTicks: setting("moveTicks", 1),
      serviceTicks: setting("serviceTicks", 1),
      dispatchPeriodTicks: setting("dispatchPeriodTicks", -MOST_SETTING),
      laneCells: setting("laneCells", 4, 64),
      cellPx: setting("cellPx", -MOST_SETTING),
      loadTicks: setting("loadTicks", -MOST_SETTING),
      orderPeriodTicks: setting("orderPeriodTicks", -MOST_SETTING),
      backlogMax: setting("backlogMax", -MOST_SETTING),
      signalCycleTicks: setting("signalCycleTicks", 2),
      greenNsTicks: setting("greenNsTicks", 1),
      routeBudgetPerTick: setting("routeBudgetPerTick", -MOST_SETTING),
      jamThreshold: setting("jamThreshold", -MOST_SETTING),
      turnBudgetSeconds: seconds("turnBudgetSeconds"),
      minTurnSpacingSeconds: seconds("minTurnSpacingSeconds"),
      wallClockBudgetSeconds: seconds("wallClockBudgetSeconds"),
      playerConnectTimeoutSeconds: seconds("playerConnectTimeoutSeconds"),
      cityPath: v.nullish(v.string("expected a name"), DEFAULT_CONFIG.cityPath),
      showPlayerLabels: v.nullish(v.boolean("expected true or false"), DEFAULT_CONFIG.showPlayerLabels),
      gameOverTicks: setting("gameOverTicks", -MOST_SETTING),
    },
    "expected the game's settings",
  ),
  v.check(({ turnTicks }) => turnTicks % KEYFRAME_TICKS === 0, "turnTicks must be a multiple of 24"),
  v.check((c) => c.greenNsTicks < c.signalCycleTicks, "greenNsTicks must be less than signalCycleTicks"),
);
