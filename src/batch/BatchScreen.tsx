import { uniq } from "es-toolkit";
import { useMemo } from "react";
import { counted, numeral } from "../../engine/text/prose.ts";
import { terminalText } from "../../engine/text/terminal.ts";
import { Select } from "../ui/controls.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { useBatch, useFilteredRows, variantOf } from "./batch-store.ts";
import "./batch.css";
import { EpisodeTable } from "./EpisodeTable.tsx";
import { HotSpots } from "./HotSpots.tsx";
import { openSideBySide } from "./open-row.ts";
import { PlayerTables } from "./PlayerTables.tsx";

const TABS = {
  episodes: { title: "Episodes", Content: EpisodeTable },
  players: { title: "Players", Content: PlayerTables },
  "hot-spots": { title: "Hot spots", Content: HotSpots },
};
const STATUSES = ["verified", "unchecked", "diverged", "unreadable"] as const;

export function BatchScreen() {
  const tab = useBatch((state) => state.tab);
  const ticked = useBatch((state) => state.ticked);
  return (
    <main className="batch">
      <Filters />
      <Tabs
        label="Views of the episodes"
        tabs={TABS}
        value={tab}
        onChange={(chosen) => useBatch.setState({ tab: chosen })}
      >
        {tab === "episodes" && (
          <button className="button" disabled={ticked.length < 2} onClick={() => openSideBySide(ticked)}>
            <span>
              Compare <span className="medium-only">the two ticked</span>
            </span>
          </button>
        )}
      </Tabs>
    </main>
  );
}

function Filters() {
  const { rows, entries, text, player, variant, status } = useBatch();
  const shown = useFilteredRows().length;
  const [players, variants] = useMemo(() => {
    const readable = rows.filter((row) => row.status !== "unreadable");
    const options = (names: string[]) =>
      uniq(names)
        .sort()
        .map((name): [string, string] => [name, terminalText(name)]);
    return [options(readable.flatMap((row) => row.players)), options(readable.map(variantOf))];
  }, [rows]);

  return (
    <div className="batch-filters">
      <h1 data-testid="batch-count">
        {rows.length < entries.size
          ? `Scanned ${numeral(rows.length)} of ${numeral(entries.size)}`
          : `${shown < rows.length ? `${numeral(shown)} of ` : ""}${counted(rows.length, "episode")}`}
      </h1>
      <input
        type="search"
        aria-label="Filter by text"
        placeholder="File, map, seed or cause"
        value={text}
        onChange={(event) => useBatch.setState({ text: event.target.value })}
      />
      <Select
        label="Player"
        value={player}
        options={[[null, "All players"], ...players]}
        onChange={(chosen) => useBatch.setState({ player: chosen })}
      />
      <Select
        label="Game"
        value={variant}
        options={[[null, "All games"], ...variants]}
        onChange={(chosen) => useBatch.setState({ variant: chosen })}
      />
      <Select
        label="Verification"
        value={status}
        options={[[null, "Any check"], ...STATUSES.map((word): [typeof word, string] => [word, word])]}
        onChange={(chosen) => useBatch.setState({ status: chosen })}
      />
      {rows.length < entries.size && <progress aria-label="Scanning" value={rows.length / entries.size} />}
    </div>
  );
}
