import { Redo2, Undo2 } from "lucide-react";
import { useController, useSelect } from "../../../app/hooks.ts";
import { IconButton, Segmented } from "../../../ui/controls.tsx";
import { useExperiments } from "../use-review.ts";
import { CompareTables } from "./CompareTables.tsx";
import { EditList } from "./EditList.tsx";
import { Editor } from "./Editor.tsx";
import { FixFinder } from "./FixFinder.tsx";
import "./whatif.css";

export function WhatIfPanel() {
  const { editing, choose, focusOn } = useController();
  const base = useSelect((state) => state.base);
  const tool = useSelect((state) => state.tool ?? (state.versus ? "compare" : "edit"));
  const secondInFocus = useSelect((state) => state.versus !== null && state.focus === "other");
  const canUndo = useSelect((state) => state.undoable.length > 0);
  const canRedo = useSelect((state) => state.redoable.length > 0);
  const experiments = useExperiments();
  if (!experiments) return null;
  const Tool = tool === "fix" ? FixFinder : Editor;
  return (
    <div className="panel what-if">
      <div className="row tight tool-row">
        <Segmented
          label="What-if"
          value={tool}
          options={[
            ["edit", "Edit"],
            ["fix", "Find a fix"],
            ["compare", "Compare"],
          ]}
          onChange={(tool) => choose({ tool })}
        />
        <IconButton icon={Undo2} label="Undo" keys="Ctrl+z" disabled={!canUndo} onClick={editing.undo} />
        <IconButton icon={Redo2} label="Redo" keys="Ctrl+y" disabled={!canRedo} onClick={editing.redo} />
      </div>
      {tool === "compare" ? (
        <CompareTables />
      ) : secondInFocus ? (
        <section>
          <p className="muted">
            The second replay is in focus, and a what-if is made from the first. To change the second, open it
            by itself.
          </p>
          <button className="button" onClick={() => focusOn("base")}>
            Switch to the first
          </button>
        </section>
      ) : (
        <>
          <Tool base={base} experiments={experiments} />
          <EditList base={base} experiments={experiments} />
        </>
      )}
    </div>
  );
}
