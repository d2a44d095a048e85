import { ChevronLeft, ChevronRight } from "lucide-react";
import type { Replay } from "../../../../engine/core/replay.ts";
import { turnAt, turnStart } from "../../../../engine/core/episode.ts";
import { seek } from "../../../app/playback/transport.ts";
import { useStore } from "../../../app/state/store.ts";
import { IconButton } from "../../../ui/controls.tsx";

/** The turn that the playhead is in. */
export const useTurn = ({ rules, episode, ticks }: Replay): number =>
  useStore((state) => turnAt(rules, episode, state.panelTick, ticks));

export function TurnStepper({ replay }: { replay: Replay }) {
  const turn = useTurn(replay);
  const startOf = (which: number) => turnStart(replay.rules, replay.episode, which);
  return (
    <div className="row tight">
      <h2 className="headline">Turn {turn}</h2>
      <span className="muted grow">
        &nbsp;ticks {startOf(turn)}–{Math.min(startOf(turn + 1), replay.ticks)}
      </span>
      <IconButton
        icon={ChevronLeft}
        label="Previous turn"
        disabled={startOf(turn) === 0}
        onClick={() => seek(startOf(turn - 1))}
      />
      <IconButton
        icon={ChevronRight}
        label="Next turn"
        disabled={startOf(turn + 1) >= replay.ticks}
        onClick={() => seek(startOf(turn + 1))}
      />
    </div>
  );
}
