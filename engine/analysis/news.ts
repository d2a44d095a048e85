import { sortBy } from "es-toolkit";
import { sortedLastIndexBy } from "es-toolkit/compat";
import type { FeedItem } from "../core/dashboard.ts";
import type { Replay } from "../core/replay.ts";

/** At 1×. They are counted in ticks, so that a tick looks the same however it was reached. */
const FRESH_SECONDS = 5;
const TROUBLE_FIRST_SECONDS = 3;
const MOST_LISTED = 12;

/** The feed's latest items at a tick, newest first, each with its place in the feed. */
export function latestAt(replay: Replay, tick: number): { item: FeedItem; key: number }[] {
  const feed = replay.explainer.dashboard.feed();
  const end = sortedLastIndexBy<{ tick: number }>(feed, { tick }, (item) => item.tick);
  const start = Math.max(0, end - MOST_LISTED);
  return feed
    .slice(start, end)
    .map((item, index) => ({ item, key: start + index }))
    .reverse();
}

/** Those that are still news, and still so. Radio does not push out fresh trouble. */
export function newsAt(replay: Replay, tick: number): ReturnType<typeof latestAt> {
  if (!replay.trusts(Math.min(tick, replay.ticks))) return [];
  const age = (item: FeedItem) => (tick - item.tick) / replay.rules.ticksPerSecond;
  return sortBy(
    latestAt(replay, tick).filter(
      ({ item }) => age(item) < FRESH_SECONDS && tick < (item.endTick ?? Infinity),
    ),
    [({ item }) => Number(item.tone !== "severe" || age(item) > TROUBLE_FIRST_SECONDS)],
  );
}
