import { Radio } from "lucide-react";
import { memo } from "react";
import type { FeedItem } from "../../../../engine/core/dashboard.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { numeral } from "../../../../engine/text/prose.ts";
import { useSelect } from "../../../app/hooks.ts";
import { SeatMark } from "../../../ui/labels.tsx";
import { Text } from "../Prose.tsx";
import { latestAt, newsAt } from "../../../../engine/analysis/news.ts";

const MOST_SHOWN = 4;

/** What has just been said and done, at the foot of the board. */
export function Feed({ replay }: { replay: Replay }) {
  const tick = useSelect((state) => state.panelTick);
  const playing = useSelect((state) => state.playing || state.watching);
  const news = newsAt(replay, tick);
  if (news.length === 0) return null;
  return (
    <ol className="feed" aria-label="Feed" data-playing={playing || undefined}>
      {news.slice(0, MOST_SHOWN).map(({ item, key }) => (
        <Item key={key} item={item} />
      ))}
    </ol>
  );
}

/** The same, for longer, beside the board. */
export function Commentary({ replay }: { replay: Replay }) {
  const tick = useSelect((state) => state.panelTick);
  const latest = latestAt(replay, tick);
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
