import { SEAT_COUNT } from "../../core/episode.ts";
import { checkLimit } from "../../core/limits.ts";
import type { Config } from "./rules/config.ts";

const MOST_TICKS = 200_000;
/** Vans × ticks. The platform's largest episode has 16 million. */
const MOST_VAN_TICKS = 40_000_000;
const MOST_BACKLOG = 5_000;
/** For every other whole-number setting. It keeps all sums within 32 bits. */
export const MOST_SETTING = 1_000_000_000;

export function checkWork(config: Config, tickCount: number): void {
  checkLimit("The number of ticks", Math.max(config.episodeTicks, tickCount), MOST_TICKS);
  checkLimit(
    "The number of van-ticks (vans × ticks)",
    SEAT_COUNT * config.fleetSize * tickCount,
    MOST_VAN_TICKS,
  );
  // A backlog cannot outgrow the orders placed, so a cap set out of reach is no burden.
  const orders = Math.ceil(config.episodeTicks / Math.max(1, config.orderPeriodTicks));
  checkLimit("The number of places in each backlog", Math.min(config.backlogMax, orders), MOST_BACKLOG);
}
