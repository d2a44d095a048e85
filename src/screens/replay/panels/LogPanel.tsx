import { useVirtualizer } from "@tanstack/react-virtual";
import { sortedIndexBy } from "es-toolkit/compat";
import { memo, useDeferredValue, useLayoutEffect, useMemo, useRef } from "react";
import { matchingEntries } from "../../../../engine/analysis/log-filter.ts";
import type { LogEntry } from "../../../../engine/core/explainer.ts";
import { counted } from "../../../../engine/text/prose.ts";
import { useController, useReplay, useSelect } from "../../../app/hooks.ts";
import { eventsOf } from "../../../app/replay/logs.ts";
import { Check, Select } from "../../../ui/controls.tsx";
import { SeatMark } from "../../../ui/labels.tsx";
import { LinkTo, Text } from "../Prose.tsx";

const ESTIMATED_ROW_PIXELS = 28;

export function LogPanel() {
  const replay = useReplay();
  const { episode } = replay;
  const events = useSelect((state) => eventsOf(state, replay));
  const { choose } = useController();
  const kind = useSelect(({ logKind }) =>
    logKind && Object.hasOwn(events.logKinds, logKind) ? logKind : null,
  );
  const seat = useSelect((state) => state.logSeat);
  const onlySelection = useSelect((state) => state.logOnlySelection);
  const text = useSelect((state) => state.logText ?? "");
  const about = useSelect((state) => (onlySelection ? state.selection : null));
  const words = useDeferredValue(text);

  const entries = useMemo(
    () => matchingEntries(events.log(), { kind, seat, about, words, kindLabels: events.logKinds }),
    [events, kind, seat, about, words],
  );

  const happened = useSelect(({ panelTick }) =>
    sortedIndexBy<{ tick: number }>(entries, { tick: panelTick + 1 }, "tick"),
  );
  const listed = useSelect((state) => state.watching) ? happened : entries.length;

  const seats = episode.seats.map(({ alias }, index): [number, string] => [index, alias]);
  return (
    <div className="log">
      <div className="log-filters">
        <input
          type="search"
          aria-label="Filter the log by text"
          placeholder="Filter"
          value={text}
          onChange={(event) => choose({ logText: event.target.value })}
        />
        <Select
          label="Kind of event"
          value={kind}
          options={[[null, "All kinds"], ...Object.entries(events.logKinds)]}
          onChange={(logKind) => choose({ logKind })}
        />
        <Select
          label="Seat"
          value={seat}
          options={[[null, "All seats"], ...seats]}
          onChange={(logSeat) => choose({ logSeat })}
        />
        <Check checked={onlySelection} onChange={(logOnlySelection) => choose({ logOnlySelection })}>
          Only the selection
        </Check>
        <span className="muted count" role="status">
          {counted(listed, "event")}
        </span>
      </div>
      <Rows {...{ entries, happened, listed }} />
    </div>
  );
}

/** The whole log, kept scrolled to the playhead. What is yet to happen is dimmed, or for a spectator left out. */
function Rows({ entries, happened, listed }: { entries: LogEntry[]; happened: number; listed: number }) {
  const controller = useController();
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: listed,
    getScrollElement: () => scroller.current,
    estimateSize: () => ESTIMATED_ROW_PIXELS,
    overscan: 4,
  });
  // The list stays still under a user who is clicking through it, until something else moves the playhead.
  const clicked = useRef<{ tick: number; entries: LogEntry[] }>(null);
  useLayoutEffect(() => {
    if (clicked.current?.tick === controller.state.tick && clicked.current.entries === entries) return;
    clicked.current = null;
    if (listed > 0) rows.scrollToIndex(Math.max(0, happened - 1), { align: "center" });
  }, [controller, rows, entries, happened, listed]);

  const items = rows.getVirtualItems();
  return (
    <div ref={scroller} className="log-rows" tabIndex={0} role="group" aria-label="Events">
      <div style={{ height: rows.getTotalSize() }}>
        <ol
          className="history"
          onClick={() => (clicked.current = { tick: controller.state.tick, entries })}
          style={{ translate: `0 ${items[0]?.start ?? 0}px` }}
        >
          {items.map(({ index }) => (
            <li
              key={index}
              ref={rows.measureElement}
              data-index={index}
              className={index >= happened ? "future" : index === happened - 1 ? "now" : undefined}
            >
              <Entry entry={entries[index]} />
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}

const Entry = memo(function Entry({ entry }: { entry: LogEntry }) {
  // To select the event's subject would change what is listed.
  const ref = useSelect((state) => (state.logOnlySelection && state.selection) || entry.refs.at(0));
  const now = useSelect(({ panelTick }) => (entry.tick <= panelTick ? panelTick : undefined));
  return (
    <>
      <LinkTo to={{ tick: entry.tick, ref }}>{entry.tick}</LinkTo>
      <span>
        {entry.seat !== null && <SeatMark seat={entry.seat} />} <Text prose={entry.describe(now)} />
      </span>
    </>
  );
});
