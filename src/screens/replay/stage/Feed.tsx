import { sortBy } from "es-toolkit";
import { sortedLastIndexBy } from "es-toolkit/compat";
import { Radio } from "lucide-react";
import { memo } from "react";
import type { FeedItem } from "../../../../engine/core/broadcast.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { numeral } from "../../../../engine/text/prose.ts";
import { useSelect } from "../../../app/hooks.ts";
import { SeatMark } from "../../../ui/labels.tsx";
import { Text } from "../Prose.tsx";

/** At 1×. They are counted in ticks, so that a tick looks the same however it was reached. */
const SHOWN_SECONDS = 5;
const TROUBLE_FIRST_SECONDS = 3;
const MOST_SHOWN = 4;
const MOST_LISTED = 12;

/** The latest items at the playhead, newest first. */
function useLatest(replay: Replay, most: number) {
  const tick = useSelect((state) => state.panelTick);
  const feed = replay.explainer.broadcast.feed();
  const end = sortedLastIndexBy<{ tick: number }>(feed, { tick }, (item) => item.tick);
  const start = Math.max(0, end - most);
  return {
    tick,
    latest: feed
      .slice(start, end)
      .map((item, index) => ({ item, key: start + index }))
      .reverse(),
  };
}

/** What has just been said and done, at the foot of the board. Radio does not push out fresh trouble. */
export function Feed({ replay }: { replay: Replay }) {
  const { tick, latest } = useLatest(replay, MOST_LISTED);
  const playing = useSelect((state) => state.playing || state.watching);
  const age = (item: FeedItem) => (tick - item.tick) / replay.rules.ticksPerSecond;
  const recent = latest.filter(({ item }) => age(item) < SHOWN_SECONDS);
  const ranked = sortBy(recent, [
    ({ item }) => Number(item.tone !== "severe" || age(item) > TROUBLE_FIRST_SECONDS),
  ]);
  if (recent.length === 0 || !replay.trusts(Math.min(tick, replay.ticks))) return null;
  return (
    <ol className="feed" aria-label="Feed" data-playing={playing || undefined}>
      {ranked.slice(0, MOST_SHOWN).map(({ item, key }) => (
        <Item key={key} item={item} />
      ))}
    </ol>
  );
}

/** The same, for longer, beside the board. */
export function Commentary({ replay }: { replay: Replay }) {
  const { latest } = useLatest(replay, MOST_LISTED);
  return (
    <ol className="commentary">
      {latest.map(({ item, key }) => (
        <Item key={key} item={item} />
      ))}
      {latest.length === 0 && <li className="muted">Nothing yet.</li>}
    </ol>
  );
}

const Item = memo(function Item({ item: { tick, seat, tone, text } }: { item: FeedItem }) {
  return (
    <li data-tone={tone}>
      <span className="when">{numeral(tick)}</span>
      <span>
        {seat !== null && <SeatMark seat={seat} />}{" "}
        {tone === "radio" && <Radio size={12} role="img" aria-label="Radio" />} <Text prose={text} inert />
      </span>
    </li>
  );
});
