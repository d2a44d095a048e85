import {
  ChartSpline,
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  ChevronsLeft,
  ChevronsRight,
  PanelRight,
  Pause,
  Play,
} from "lucide-react";
import { useState } from "react";
import { turnAt } from "../../../../engine/core/episode.ts";
import { seek, stepTick, stepTurn, togglePlay } from "../../../app/playback/transport.ts";
import { useRun } from "../../../app/state/hooks.ts";
import { clockEnd, setState, useStore } from "../../../app/state/store.ts";
import { shownPanel } from "../../../app/state/view.ts";
import { isSmallScreen, useSmallScreen } from "../../../ui/theme/preferences.ts";
import { IconButton } from "../../../ui/controls.tsx";
import { PlaybackOptions } from "./PlaybackOptions.tsx";

export function Transport() {
  const going = useStore((state) => (state.playing ? state.direction : 0));
  const drawerOpen = useStore((state) => state.drawer !== null);
  const panelOpen = useStore((state) => state.panel !== null);
  const small = useSmallScreen();
  return (
    <div className="transport">
      <div className="row none">
        <IconButton
          icon={ChevronFirst}
          label="Start"
          keys="Home"
          className="wide-only"
          onClick={() => seek(0)}
        />
        <IconButton
          icon={ChevronsLeft}
          label="Back one turn"
          keys="Shift+←"
          className="medium-only"
          onClick={() => stepTurn(-1)}
        />
        <IconButton icon={ChevronLeft} label="Back one tick" keys="←" onClick={() => stepTick(-1)} />
        <IconButton
          icon={going < 0 ? Pause : Play}
          label={going < 0 ? "Pause" : "Play backwards"}
          keys="Shift+Space"
          className="mirrored"
          onClick={() => togglePlay(-1)}
        />
        <IconButton
          icon={going > 0 ? Pause : Play}
          label={going > 0 ? "Pause" : "Play"}
          keys="Space"
          className="primary"
          onClick={() => togglePlay(1)}
        />
        <IconButton icon={ChevronRight} label="Forward one tick" keys="→" onClick={() => stepTick(1)} />
        <IconButton
          icon={ChevronsRight}
          label="Forward one turn"
          keys="Shift+→"
          className="medium-only"
          onClick={() => stepTurn(1)}
        />
        <IconButton
          icon={ChevronLast}
          label="End"
          keys="End"
          className="wide-only"
          onClick={() => seek(Infinity)}
        />
      </div>
      <Position />
      <PlaybackOptions />
      <IconButton
        icon={ChartSpline}
        label="Diagrams"
        keys="d"
        text
        pressed={drawerOpen && !(small && panelOpen)}
        onClick={toggleDrawer}
      />
      {small && (
        <IconButton
          icon={PanelRight}
          label="Panels"
          pressed={panelOpen}
          onClick={() => setState((state) => ({ panel: panelOpen ? null : shownPanel(state) }))}
        />
      )}
    </div>
  );
}

function toggleDrawer(): void {
  setState(({ drawer, panel }) =>
    isSmallScreen() && panel
      ? { panel: null, drawer: drawer ?? "time-space" }
      : { drawer: drawer ? null : "time-space" },
  );
}

function Position() {
  const { rules: game, episode } = useRun().timeline;
  const tick = useStore((state) => state.panelTick);
  const end = useStore(clockEnd);
  const [typed, setTyped] = useState<string | null>(null);
  const commit = () => {
    if (typed && /^\d+$/.test(typed.trim())) seek(Number(typed));
    setTyped(null);
  };
  return (
    <div className="position">
      <span className="muted medium-only">tick</span>
      <input
        aria-label="Go to tick"
        inputMode="numeric"
        value={typed ?? tick}
        style={{ width: `calc(${Math.max(2, String(end).length) * 1.1}ch + 16px)` }}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
        onBlur={commit}
      />
      <span className="muted medium-only">/ {end}</span>
      <span className="muted turn wide-only">
        turn <b>{turnAt(game, episode, tick, end)}</b>
      </span>
    </div>
  );
}
