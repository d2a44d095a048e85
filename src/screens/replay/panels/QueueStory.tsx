import { scaleLinear } from "d3-scale";
import { sum } from "es-toolkit";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { memo, useCallback, useEffect, useRef, type MouseEvent } from "react";
import type { Queue, QueuePlace } from "../../../../engine/core/explainer.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { shares } from "../../../../engine/text/phrases.ts";
import { counted, numeral, plainText } from "../../../../engine/text/prose.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { Canvas, type Surface } from "../../../ui/Canvas.tsx";
import { IconButton } from "../../../ui/controls.tsx";
import { SeatMark } from "../../../ui/labels.tsx";
import { seatColour } from "../../../ui/theme/palette.ts";
import { Text, useLighting } from "../Prose.tsx";
import "./queue.css";

/** Strips start this share of their length before the first place is full, to show it filling. */
const LEAD_IN = 0.12;
const SHORTEST_LEAD_IN_TICKS = 48;
const NOT_FULL_ALPHA = 0.38;

type Span = [from: number, to: number];

function spanOf({ tick, places: [{ startTick }] }: Queue): Span {
  const leadIn = Math.max(SHORTEST_LEAD_IN_TICKS, Math.round(LEAD_IN * (tick - startTick)));
  return [Math.max(0, startTick - leadIn), tick];
}

/** A queue's places in the order in which they filled, with a strip for each: how full it was, and of whose units. */
export function QueueStory({ replay, queue }: { replay: Replay; queue: Queue }) {
  const { queueWalk } = useController();
  const tick = useSelect((state) => state.panelTick);
  const watching = useSelect((state) => state.watching);
  const { places, placeNoun, peak } = queue;
  const [from, to] = spanOf(queue);
  const playhead = tick < to && tick >= from ? `${(100 * (tick - from)) / (to - from)}%` : undefined;
  return (
    <section className="queue" data-testid="queue">
      <div className="row tight">
        <h3 className="eyebrow grow">
          {counted(places.length, `full ${placeNoun}`)}
          {tick < to && ` at tick ${numeral(to)}`}
        </h3>
        <IconButton icon={ChevronLeft} label="Previous filling" keys="{" onClick={() => queueWalk.step(-1)} />
        <IconButton icon={ChevronRight} label="Next filling" keys="}" onClick={() => queueWalk.step(1)} />
      </div>
      <p
        onClick={() => queueWalk.hold(queue)}
        onKeyDown={({ key }) => key === "Enter" && queueWalk.hold(queue)}
      >
        <Text prose={queue.origin} />
      </p>
      <ol style={{ "--playhead": playhead } as React.CSSProperties} data-playhead={playhead && ""}>
        {places.map((place, index) => (
          <PlaceRow key={place.ref} {...{ replay, queue, index }} isAhead={place.startTick > tick} />
        ))}
      </ol>
      <div className="queue-axis muted" aria-hidden>
        <span>Tick</span>
        <span className="row spread">
          <span>{numeral(from)}</span>
          <span>{numeral(to)}</span>
        </span>
        <span>Filled</span>
      </div>
      <small className="muted">
        A strip stacks a {placeNoun}'s {replay.rules.unitNoun}s by fleet, bright while full. The mark shows
        who had most as it filled.
        {peak &&
          !watching &&
          ` By tick ${numeral(peak.tick)} the queue has ${counted(peak.size, placeNoun)}.`}
      </small>
    </section>
  );
}

type RowProps = { replay: Replay; queue: Queue; index: number; isAhead: boolean };

const PlaceRow = memo(function PlaceRow({ replay, queue, index, isAhead }: RowProps) {
  const { queueWalk } = useController();
  const place = queue.places[index];
  const { ref, label, startTick, unitsBySeat } = place;
  const selected = useSelect((state) => state.selection === ref);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => void (selected && centreInList(row.current!)), [selected]);
  const draw = useCallback((surface: Surface) => drawStrip(surface, queue, place), [queue, place]);

  const seek = ({ nativeEvent, currentTarget }: MouseEvent) => {
    const tickAt = scaleLinear([0, currentTarget.clientWidth], spanOf(queue)).clamp(true);
    queueWalk.visit(queue, index, Math.round(tickAt(nativeEvent.offsetX)));
  };
  const most = Math.max(...unitsBySeat);
  const seat = unitsBySeat.indexOf(most);
  const told = `${label} filled at tick ${startTick}: ${plainText(shares(replay.episode, unitsBySeat))}`;
  return (
    <li
      ref={row}
      aria-current={selected || undefined}
      data-ahead={isAhead || undefined}
      {...useLighting(ref)}
    >
      <button aria-label={`${index + 1}. ${told}`} title={told} onClick={() => queueWalk.visit(queue, index)}>
        <b className="queue-number">{index + 1}</b>
        <span>{label}</span>
        <span className="queue-filled">
          <span>{seat === unitsBySeat.lastIndexOf(most) && <SeatMark seat={seat} />}</span>
          {numeral(startTick)}
        </span>
      </button>
      <div className="queue-strip" onClick={seek}>
        <Canvas draw={draw} />
      </div>
    </li>
  );
});

/** `scrollIntoView` would move the panel too. */
function centreInList(row: HTMLElement): void {
  const list = row.parentElement!;
  const top = row.offsetTop - list.scrollTop;
  if (top < row.clientHeight || top + row.clientHeight > list.clientHeight)
    list.scrollTop = row.offsetTop - (list.clientHeight - row.clientHeight) / 2;
}

function drawStrip({ context, palette, width, height }: Surface, queue: Queue, place: QueuePlace): void {
  const [from, to] = spanOf(queue);
  const x = scaleLinear([from, to + 1], [0, width]).clamp(true);
  const unit = height / queue.capacity;
  const history = place.history();
  history.forEach(({ tick, unitsBySeat }, index) => {
    const until = history[index + 1]?.tick ?? Infinity;
    if (until <= from || tick > to) return;
    const isFull = sum(unitsBySeat) === queue.capacity;
    const left = Math.floor(x(tick));
    // However brief, a full stretch gets a pixel.
    const length = Math.max(Math.floor(x(until)) - left, isFull ? 1 : 0);
    context.globalAlpha = isFull ? 1 : NOT_FULL_ALPHA;
    let top = height;
    unitsBySeat.forEach((units, seat) => {
      context.fillStyle = seatColour(palette, seat);
      context.fillRect(left, (top -= units * unit), length, units * unit);
    });
  });
}
