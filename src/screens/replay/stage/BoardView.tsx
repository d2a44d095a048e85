import { useEffect, useRef, useState } from "react";
import { messageOf } from "../../../../engine/core/errors.ts";
import type { Ref } from "../../../../engine/text/prose.ts";
import type { GameArt } from "../../../board/scene.ts";
import { reportDrawn } from "../../../app/opening/host.ts";
import { failToOpen } from "../../../app/opening/open.ts";
import { addPainter, requestFrame } from "../../../app/playback/frames.ts";
import type { Run } from "../../../app/state/run.ts";
import { getState, setState, useStore, type State } from "../../../app/state/store.ts";
import { BoardCaption } from "./BoardCaption.tsx";
import { liveBoards } from "./live-boards.ts";
import { pictureOf } from "./picture.ts";
import { Tooltip, type Pointed } from "./Tooltip.tsx";
import { useBoard } from "./use-board.ts";

/** One board, painted by the frame loop straight from the store: React takes no part in a frame. */
export function BoardView({ art, runOf }: { art: GameArt; runOf: (state: State) => Run | null }) {
  const host = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<Pointed | null>(null);
  /** Changes whenever a first picture may have become possible. */
  const awaited = useStore((state) => (state.drawn ? null : runOf(state)));

  const hypothetical = useStore((state) => Boolean(runOf(state)?.timeline.episode.whatIf));

  const board = useBoard(host, art, {
    onHover(ref, at) {
      setPointed(ref === null ? null : { ref, ...at });
      if (getState().hover !== ref) setState({ hover: ref });
    },
    onPick: pick,
    onCamera(camera, cause) {
      setState(({ follow }) => ({ camera, follow: follow && cause !== "pan" }));
    },
    onStale: requestFrame,
    onFailure: failToDraw,
  });

  useEffect(() => {
    if (!board) return;
    const paint = (state: State, fraction: number | null) => {
      const run = runOf(state);
      if (!run || state.art !== art) return;
      board.setCamera(state.camera);
      try {
        board.draw(pictureOf(state, run, art, fraction));
        if (!state.drawn && (run.replay || state.tick <= run.timeline.trustedThrough)) markDrawn();
      } catch (error) {
        failToDraw(error);
      }
    };
    // Not left to the frame loop, since a frame that is off screen may get no animation frames.
    paint(getState(), null);
    liveBoards.set(board, runOf);
    const removePainter = addPainter(paint);
    return () => {
      liveBoards.delete(board);
      removePainter();
    };
  }, [board, art, runOf, awaited]);

  return (
    <div className="board-frame">
      <BoardCaption runOf={runOf} />
      <div className="board" data-hypothetical={hypothetical || undefined}>
        <div
          ref={host}
          className="fill"
          role="img"
          aria-label="The board. The Inspect panel describes it in words."
        />
        {pointed && <Tooltip pointed={pointed} runOf={runOf} />}
      </div>
    </div>
  );
}

function pick(ref: Ref | null): void {
  const { picking, panel } = getState();
  if (picking) {
    if (ref !== null && picking.spots.some((spot) => spot.ref === ref)) picking.answer(ref);
    return;
  }
  // The turn, log and what-if panels respond to the selection themselves, so they stay.
  const inspect = ref !== null && panel === "summary";
  setState({ selection: ref, ...(inspect && { panel: "inspect" }), ...(ref === null && { follow: false }) });
}

function markDrawn(): void {
  reportDrawn();
  // In a task of its own, so that the picture reaches the screen first.
  setTimeout(() => setState({ drawn: true }));
}

/** The panels still work without a board. */
function failToDraw(error: unknown): void {
  failToOpen(`The board could not be drawn: ${messageOf(error)}`);
  setState({ drawn: true, playing: false });
}
