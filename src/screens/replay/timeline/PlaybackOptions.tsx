import { CircleDot, FastForward, Repeat, SkipBack, SkipForward, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { breakKinds } from "../../../../engine/analysis/breakpoints.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { useController, useReplay, useSelect } from "../../../app/hooks.ts";
import { eventsOf } from "../../../app/replay/logs.ts";
import { chosenBreakKind } from "../../../app/replay/playback.ts";
import { jumpsLulls } from "../../../app/replay/state.ts";
import { SPEEDS } from "../../../../engine/input/view.ts";
import { Check, IconButton, Popover, Select } from "../../../ui/controls.tsx";
import { useSmallScreen } from "../../../ui/theme/preferences.ts";

/** Speed, loop, lulls, incidents and breakpoints: in a row where there is room, else in one card. */
export function PlaybackOptions({ children }: { children: ReactNode }) {
  const replay = useReplay();
  const armed = useSelect((state) => state.breakArmed);
  const small = useSmallScreen();
  const [icon, label] = small ? [SlidersHorizontal, "Playback options"] : [CircleDot, "Breakpoint"];
  const look = { icon, label, text: !small, className: armed ? "armed" : "" };
  return (
    <>
      {!small && <Pace />}
      <Popover label={label} opens="up" trigger={(target) => <IconButton {...look} {...target} />}>
        <div className="stack">
          {children}
          {small && <Pace />}
          {replay.scanned && <BreakpointForm replay={replay} />}
        </div>
      </Popover>
    </>
  );
}

function Pace() {
  const { playback } = useController();
  const speed = useSelect((state) => state.speed);
  const loop = useSelect((state) => state.loop);
  const skipLulls = useSelect(jumpsLulls);
  return (
    <div className="row tight">
      <Select
        label="Speed"
        value={speed}
        options={SPEEDS.map((option) => [option, `${option}×`])}
        onChange={playback.setSpeed}
      />
      <IconButton icon={Repeat} label="Loop" keys="r" pressed={loop} onClick={playback.toggleLoop} />
      <IconButton
        icon={FastForward}
        label="Skip lulls"
        keys="f"
        pressed={skipLulls}
        onClick={playback.toggleSkipLulls}
      />
      <span className="divider" />
      <IconButton
        icon={SkipBack}
        label="Previous incident"
        keys="["
        onClick={() => playback.stepIncident(-1)}
      />
      <span className="muted">Incident</span>
      <IconButton
        icon={SkipForward}
        label="Next incident"
        keys="]"
        onClick={() => playback.stepIncident(1)}
      />
      <span className="divider wide-only" />
    </div>
  );
}

function BreakpointForm({ replay }: { replay: Replay }) {
  const { playback } = useController();
  const kind = useSelect((state) => state.breakKind);
  const onlySelection = useSelect((state) => state.breakOnlySelection);
  const armed = useSelect((state) => state.breakArmed);
  const selected = useSelect((state) => state.selection !== null);
  const events = useSelect((state) => eventsOf(state, replay));
  const kinds = breakKinds(replay, events);
  return (
    <div className="stack">
      <h2 className="eyebrow">Breakpoint</h2>
      <Select
        label="Stop when"
        value={chosenBreakKind(kinds, kind)}
        options={kinds.map(({ id, label, logged }) => [id, logged ? `Log: ${label}` : label])}
        onChange={(chosen) => playback.setBreakpoint({ breakKind: chosen })}
      />
      <Check checked={onlySelection} onChange={(on) => playback.setBreakpoint({ breakOnlySelection: on })}>
        Only the selection {!selected && <span className="muted">(nothing is selected)</span>}
      </Check>
      <Check checked={armed} onChange={(on) => playback.setBreakpoint({ breakArmed: on })}>
        Pause there when playing
      </Check>
      <div className="row">
        <button className="button" onClick={() => playback.stepBreakpoint(-1)}>
          Jump back <kbd aria-hidden>p</kbd>
        </button>
        <button className="button" onClick={() => playback.stepBreakpoint(1)}>
          Jump forward <kbd aria-hidden>n</kbd>
        </button>
      </div>
    </div>
  );
}
