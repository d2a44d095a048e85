import { useEffect, useRef, useState } from "react";
import { scoresAt, shortScores } from "../../../../engine/analysis/scores.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { Ref } from "../../../../engine/text/prose.ts";
import { useController, useSelect, useViewOf } from "../../../app/hooks.ts";
import { replayOn } from "../../../app/replay/boards.ts";
import { layoutOf, sideDetails, sideName } from "../../../app/replay/state.ts";
import type { View } from "../../../../engine/input/view.ts";
import { Clipped, SeatMark } from "../../../ui/labels.tsx";
import { useBoard } from "../../use-board.ts";
import { AnnotationKey } from "./AnnotationKey.tsx";
import { InspectionLine, useInspection } from "./Prompt.tsx";

/** What the pointer is over, and where it is in CSS pixels from the board's corner. */
interface Pointed {
  ref: Ref;
  x: number;
  y: number;
}

export function BoardView({ side }: { side: View["focus"] }) {
  const { art, boards, playback, hover, pick } = useController();
  const replay = useSelect((state) => replayOn(state, side));
  const host = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<Pointed | null>(null);
  const board = useBoard(host, art, {
    onHover(ref, at) {
      setPointed(ref === null ? null : { ref, ...at });
      hover(ref);
    },
    onPick: pick,
    onCamera: boards.moveCamera,
    onStale: playback.requestFrame,
    onFailure: boards.fail,
  });
  useEffect(() => (board ? boards.attach(board, side) : undefined), [boards, board, side]);

  return (
    <div className="board-frame">
      <Caption replay={replay} side={side} />
      <div className="board" data-hypothetical={replay.origin.kind === "what-if" || undefined}>
        <div
          ref={host}
          className="fill"
          role="img"
          aria-label="The board. The Inspect panel describes it in words."
        />
        <AnnotationKey replay={replay} />
        {pointed && <Tooltip replay={replay} pointed={pointed} />}
      </div>
    </div>
  );
}

/** A line over a board, whenever it is one of two, or its checks stop short. */
function Caption({ replay, side }: { replay: Replay; side: View["focus"] }) {
  const name = useSelect((state) => (layoutOf(state) === "split" ? sideName(state, side) : null));
  const detail = useSelect((state) => sideDetails(state, side).join(" · "));
  const doubtful = useSelect(() => replay.stopsEarly || (replay.scanned && replay.status === "unchecked"));
  if (!name && !doubtful) return null;
  return (
    <div className="caption">
      {name && <b>{name}</b>}
      {name && detail && <Clipped text={detail} className="muted" />}
      {name && <Standing replay={replay} />}
      {doubtful && <Doubt replay={replay} />}
    </div>
  );
}

/** The score so far on one of two boards, since the scoreboard shows only the one in focus. */
function Standing({ replay }: { replay: Replay }) {
  const ours = useSelect((state) => state.ours);
  const tick = useSelect((state) => state.panelTick);
  const scores = scoresAt(replay, tick, useViewOf(replay, ours), ours);
  if (!scores) return null;
  return (
    <span className="row standing">
      {shortScores(replay, scores).map(({ seat, text }, index) => (
        <span key={index} className="row tight">
          {seat !== null && <SeatMark seat={seat} />} {text}
        </span>
      ))}
    </span>
  );
}

/** It follows the clock itself, so that the label is never a frame behind the picture. */
function Doubt({ replay }: { replay: Replay }) {
  const { boards, toggle } = useController();
  const ours = useSelect((state) => state.ours);
  const doubt = useSelect(() => boards.doubtOn(replay));
  if (!doubt) return <span className="muted">Checked up to tick {replay.verification.checkedThrough}.</span>;
  return (
    <p data-testid="doubt">
      <b className={replay.diverged ? "severe" : "warning"}>{doubt}</b>{" "}
      {replay.diverged && (
        <button className="link" onClick={() => toggle("ours")}>
          {ours ? "Show the file's record" : "Show our simulation"}
        </button>
      )}
    </p>
  );
}

function Tooltip({ replay, pointed: { ref, x, y } }: { replay: Replay; pointed: Pointed }) {
  const inspection = useInspection(replay, ref);
  return (
    inspection && (
      <div className="tooltip chip" style={{ "--x": `${x}px`, "--y": `${y}px` } as React.CSSProperties}>
        <InspectionLine inspection={inspection} />
      </div>
    )
  );
}
