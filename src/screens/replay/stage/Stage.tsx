import { focusedRun, useStore, type State } from "../../../app/state/store.ts";
import { onDemand } from "../../../ui/Guard.tsx";
import { BoardControls } from "./BoardControls.tsx";
import { BoardView } from "./BoardView.tsx";
import { layoutOf } from "./picture.ts";
import "./stage.css";

const CompareBar = onDemand(async () => (await import("../whatif/CompareBar.tsx")).CompareBar);

const firstRun = (state: State) => (layoutOf(state) === "split" ? state.base : focusedRun(state));
const secondRun = (state: State) => state.other;

/** The board, or two on one clock and camera, with their controls. */
export function Stage() {
  const art = useStore((state) => state.art);
  const comparing = useStore((state) => state.other !== null);
  const split = useStore((state) => layoutOf(state) === "split");
  if (!art) return null;
  return (
    <section className="stage" aria-label="Board">
      {comparing && <CompareBar />}
      <div className="boards" data-wide-map={art.aspect > 1.4 || undefined}>
        <div className="board-pair">
          <BoardView art={art} runOf={firstRun} />
          {split && <BoardView art={art} runOf={secondRun} />}
        </div>
      </div>
      <BoardControls art={art} />
    </section>
  );
}
