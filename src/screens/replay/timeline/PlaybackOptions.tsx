import { CircleDot, FastForward, Repeat, SkipBack, SkipForward, SlidersHorizontal } from "lucide-react";
import { breakKinds } from "../../../../engine/analysis/breakpoints.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { SPEEDS, stepBreakpoint, stepIncident } from "../../../app/playback/transport.ts";
import { useRun } from "../../../app/state/hooks.ts";
import { setState, useStore, type State } from "../../../app/state/store.ts";
import { useSmallScreen } from "../../../ui/theme/preferences.ts";
import { Check, IconButton, Popover, Select } from "../../../ui/controls.tsx";

/** Speed, loop, lulls, incidents and breakpoints: in a row where there is room, else in one card. */
export function PlaybackOptions() {
  const { replay } = useRun();
  const armed = useStore((state) => state.breakpoint.armed);
  const breakpoint = replay && <BreakpointForm replay={replay} />;
  if (useSmallScreen()) {
    return (
      <Popover
        label="Playback options"
        opens="up"
        trigger={(target) => <IconButton icon={SlidersHorizontal} label="Playback options" {...target} />}
      >
        <div className="stack">
          <Pace />
          {breakpoint}
        </div>
      </Popover>
    );
  }
  return (
    <>
      <Pace />
      <Popover
        label="Breakpoint"
        opens="up"
        trigger={(target) => (
          <IconButton icon={CircleDot} label="Breakpoint" text className={armed ? "armed" : ""} {...target} />
        )}
      >
        {breakpoint}
      </Popover>
    </>
  );
}

function Pace() {
  const speed = useStore((state) => state.speed);
  const loop = useStore((state) => state.loop);
  const skipLulls = useStore((state) => state.skipLulls);
  return (
    <div className="row tight">
      <Select
        label="Speed"
        value={speed}
        options={SPEEDS.map((option) => [option, `${option}×`])}
        onChange={(chosen) => setState({ speed: chosen })}
      />
      <IconButton
        icon={Repeat}
        label="Loop"
        keys="r"
        pressed={loop}
        onClick={() => setState({ loop: !loop })}
      />
      <IconButton
        icon={FastForward}
        label="Skip lulls"
        keys="f"
        pressed={skipLulls}
        onClick={() => setState({ skipLulls: !skipLulls })}
      />
      <span className="divider" />
      <IconButton icon={SkipBack} label="Previous incident" keys="[" onClick={() => stepIncident(-1)} />
      <span className="muted">Incident</span>
      <IconButton icon={SkipForward} label="Next incident" keys="]" onClick={() => stepIncident(1)} />
      <span className="divider wide-only" />
    </div>
  );
}

const change = (changes: Partial<State["breakpoint"]>) =>
  setState(({ breakpoint }) => ({ breakpoint: { ...breakpoint, ...changes } }));

function BreakpointForm({ replay }: { replay: Replay }) {
  const { kind, onlySelection, armed } = useStore((state) => state.breakpoint);
  const selected = useStore((state) => state.selection !== null);
  const kinds = breakKinds(replay);
  return (
    <div className="stack">
      <h2 className="eyebrow">Breakpoint</h2>
      <Select
        label="Stop when"
        value={kind ?? kinds[0].id}
        options={kinds.map(({ id, label, logged }) => [id, logged ? `Log: ${label}` : label])}
        onChange={(chosen) => change({ kind: chosen })}
      />
      <Check checked={onlySelection} onChange={(on) => change({ onlySelection: on })}>
        Only the selection {!selected && <span className="muted">(nothing is selected)</span>}
      </Check>
      <Check checked={armed} onChange={(on) => change({ armed: on })}>
        Pause there when playing
      </Check>
      <div className="row">
        <button className="button" onClick={() => stepBreakpoint(-1)}>
          Jump back <kbd aria-hidden>p</kbd>
        </button>
        <button className="button" onClick={() => stepBreakpoint(1)}>
          Jump forward <kbd aria-hidden>n</kbd>
        </button>
      </div>
    </div>
  );
}
