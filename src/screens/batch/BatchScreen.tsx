import { useEffect } from "react";
import { changeTable, useBatch } from "../../app/batch/table.ts";
import { reportReady } from "../../app/host.ts";
import { terminalText } from "../../../engine/text/terminal.ts";
import { Tabs } from "../../ui/Tabs.tsx";
import { Comparison } from "./Comparison.tsx";
import { EpisodeTable } from "./EpisodeTable.tsx";
import { Filters } from "./Filters.tsx";
import { Habits } from "./Habits.tsx";
import { HotSpots } from "./HotSpots.tsx";
import { PlayerTables } from "./PlayerTables.tsx";
import "./batch.css";
import "./pictures.css";
import "./episodes.css";
import "./players.css";
import "./hot-spots.css";
import "./answers.css";

const TABS = {
  episodes: { title: "Episodes", Content: EpisodeTable },
  players: { title: "Players", Content: PlayerTables },
  "hot-spots": { title: "Hot spots", Content: HotSpots },
  compare: { title: "Compare", Content: Comparison },
  habits: { title: "Habits", Content: Habits },
};

export function BatchScreen() {
  const tab = useBatch((state) => state.tab);
  const folder = useBatch((state) => state.folder);

  useEffect(reportReady, []);
  return (
    <main className="batch">
      <title>{`${terminalText(folder) || "Episodes"} · Signalbox`}</title>
      <Filters />
      <Tabs
        label="Views of the episodes"
        tabs={TABS}
        value={tab}
        onChange={(chosen) => changeTable({ tab: chosen })}
      />
    </main>
  );
}
