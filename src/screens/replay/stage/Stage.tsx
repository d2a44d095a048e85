import { useController, useSelect } from "../../../app/hooks.ts";
import { layoutOf } from "../../../app/replay/state.ts";
import { onDemand } from "../../../ui/on-demand.tsx";
import { BoardControls } from "./BoardControls.tsx";
import { BoardView } from "./BoardView.tsx";
import "./stage.css";

const CompareBar = onDemand(async () => (await import("../whatif/CompareBar.tsx")).CompareBar);

/** The board, or two on one clock and camera, with their controls. */
export function Stage() {
  const { art } = useController();
  const comparing = useSelect((state) => state.other !== null);
  const split = useSelect((state) => layoutOf(state) === "split");
  return (
    <section className="stage" aria-label="Board">
      {comparing && <CompareBar />}
      <div className="boards" data-wide-map={art.aspect > 1.4 || undefined}>
        <div className="board-pair">
          <BoardView side="base" />
          {split && <BoardView side="other" />}
        </div>
      </div>
      <BoardControls />
    </section>
  );
}
