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
import { useController, useSelect } from "../../../app/hooks.ts";
import type { Direction } from "../../../app/replay/state.ts";
import { IconButton } from "../../../ui/controls.tsx";
import { useShortScreen, useSmallScreen, useUprightScreen } from "../../../ui/theme/preferences.ts";
import { PlaybackOptions } from "./PlaybackOptions.tsx";
import { TickField } from "./TickField.tsx";
import "./transport.css";

export function Transport() {
  const { playback, toggleDiagrams, togglePanel } = useController();
  const going = useSelect((state) => (state.playing ? state.direction : 0));
  const drawerOpen = useSelect((state) => state.drawer !== null);
  const panelOpen = useSelect((state) => state.panel !== null);
  const small = useSmallScreen();
  const tiny = [useShortScreen(), useUprightScreen()].every(Boolean);
  const play = (way: Direction, label: string) =>
    going === way ? ([Pause, "Pause"] as const) : ([Play, label] as const);
  const buttons = [
    [ChevronFirst, "Start", "Home", "spare", () => playback.seek(0)],
    [ChevronsLeft, "Back one turn", "Shift+←", "spare", () => playback.stepTurn(-1)],
    [ChevronLeft, "Back one tick", "←", "", () => playback.stepTick(-1)],
    [...play(-1, "Play backwards"), "Shift+Space", "mirrored spare", () => playback.togglePlay(-1)],
    [...play(1, "Play"), "Space", "primary", () => playback.togglePlay(1)],
    [ChevronRight, "Forward one tick", "→", "", () => playback.stepTick(1)],
    [ChevronsRight, "Forward one turn", "Shift+→", "spare", () => playback.stepTurn(1)],
    [ChevronLast, "End", "End", "spare", () => playback.seek(Infinity)],
  ] as const;
  const steps = (
    <div className="row none">
      {buttons.map(([icon, label, keys, className, onClick]) => (
        <IconButton key={keys} {...{ icon, label, keys, className, onClick }} />
      ))}
    </div>
  );
  return (
    <div className="transport">
      {steps}
      <TickField />
      <PlaybackOptions>{tiny && steps}</PlaybackOptions>
      <IconButton
        icon={ChartSpline}
        label="Diagrams"
        keys="d"
        text
        pressed={drawerOpen && !(small && panelOpen)}
        onClick={toggleDiagrams}
      />
      {small && <IconButton icon={PanelRight} label="Panels" pressed={panelOpen} onClick={togglePanel} />}
    </div>
  );
}
