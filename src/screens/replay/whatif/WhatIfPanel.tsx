import { useCallback } from "react";
import { create } from "zustand";
import { gameNamed } from "../../../../engine/games/index.ts";
import { useStore } from "../../../app/state/store.ts";
import { Segmented } from "../../../ui/controls.tsx";
import { useLoaded } from "../../../ui/use-loaded.ts";
import { CompareTables } from "./CompareTables.tsx";
import { EditList } from "./EditList.tsx";
import { stopComparing } from "./editing.ts";
import { Editor } from "./Editor.tsx";
import { FixFinder } from "./FixFinder.tsx";
import "./whatif.css";

const useMode = create<{ mode: "edit" | "fix" | "compare" | null }>(() => ({ mode: null }));

export function WhatIfPanel() {
  const recording = useStore((state) => state.base?.replay);
  const versus = useStore((state) => state.versus !== null);
  const mode = useMode((state) => state.mode) ?? (versus ? "compare" : "edit");
  const game = recording?.game ?? "";
  const experiments = useLoaded(useCallback(() => gameNamed(game).experiments(), [game]));
  if (!recording || !experiments) return null;
  const Tool = mode === "fix" ? FixFinder : Editor;
  return (
    <div className="panel what-if">
      <Segmented
        label="What-if"
        value={mode}
        options={[
          ["edit", "Edit"],
          ["fix", "Find a fix"],
          ["compare", "Compare"],
        ]}
        onChange={(chosen) => useMode.setState({ mode: chosen })}
      />
      {mode === "compare" ? (
        <CompareTables />
      ) : versus ? (
        <section>
          <p className="muted">A what-if of the first replay would take the second one's place.</p>
          <button className="button" onClick={stopComparing}>
            Close the second replay
          </button>
        </section>
      ) : (
        <>
          <Tool recording={recording} experiments={experiments} />
          <EditList recording={recording} experiments={experiments} />
        </>
      )}
    </div>
  );
}
