import { useController, useReady, useReplay, useSelect } from "../../../app/hooks.ts";
import { layoutOf } from "../../../app/replay/state.ts";
import { onDemand } from "../../../ui/on-demand.tsx";
import { useSmallScreen } from "../../../ui/theme/preferences.ts";
import { BoardControls } from "./BoardControls.tsx";
import { BoardView } from "./BoardView.tsx";
import { EndCard } from "./EndCard.tsx";
import { Feed } from "./Feed.tsx";
import { GoalCard } from "./Goal.tsx";
import "./overlay.css";
import "./stage.css";

const CompareBar = onDemand(async () => (await import("../whatif/CompareBar.tsx")).CompareBar);

/** The board, or two on one clock and camera, with their controls. */
export function Stage({ covered, controls }: { covered: boolean; controls: boolean }) {
  const { art } = useController();
  const comparing = useSelect((state) => state.other !== null);
  const split = useSelect((state) => layoutOf(state) === "split");
  const replay = useReplay();
  const small = useSmallScreen();
  const ready = useReady();
  const feed = useSelect((state) => !state.feedHidden && (state.playing || state.drawer === null));
  const goal = useSelect((state) => small && state.panel === null);
  const ended = useSelect((state) => state.endCard);
  return (
    <section className="stage" aria-label="Board" inert={covered}>
      {comparing && <CompareBar />}
      {ready && goal && <GoalCard />}
      <div className="boards" data-wide-map={art.aspect > 1.4 || undefined}>
        {ready && ended && <EndCard replay={replay} large />}
        <div className="board-pair">
          <BoardView side="base" />
          {split && <BoardView side="other" />}
        </div>
      </div>
      {ready && feed && <Feed replay={replay} />}
      {controls && <BoardControls />}
    </section>
  );
}
