import { clamp } from "es-toolkit";
import { Film } from "lucide-react";
import { useEffect, useState } from "react";
import { messageOf } from "../../../../engine/core/errors.ts";
import { useController } from "../../../app/hooks.ts";
import { clockEnd, type State } from "../../../app/replay/state.ts";
import { download } from "../../../ui/dom.ts";
import { boardClip } from "./board-picture.ts";
import { fileStem } from "./share-link.ts";

/** Unless the diagrams are zoomed to a range, a clip shows how the shared moment came about. */
const SECONDS_BEFORE = 6;
const SECONDS_AFTER = 2;

function suggestedRange(state: State): number[] {
  const { ticksPerSecond } = state.base.rules;
  const end = clockEnd(state);
  const length = (SECONDS_BEFORE + SECONDS_AFTER) * ticksPerSecond;
  const first = Math.max(0, Math.min(state.tick - SECONDS_BEFORE * ticksPerSecond, end - length));
  return (state.range ?? [first, first + length]).map((tick) => clamp(Math.round(tick), 0, end));
}

export function ClipSection({ state }: { state: State }) {
  const controller = useController();
  const [filming, setFilming] = useState<AbortController | null>(null);
  const [progress, setProgress] = useState(0);
  const [outcome, setOutcome] = useState<{ saved?: string; failure?: string }>({});
  useEffect(() => () => filming?.abort(), [filming]);

  const save = async (form: FormData) => {
    const [first, last] = form.getAll("tick").map(Number);
    if (first >= last) return setOutcome({ failure: "A clip must end at a later tick than it starts." });
    const job = new AbortController();
    setFilming(job);
    setProgress(0);
    setOutcome({});
    try {
      const gif = await boardClip(controller, [first, last], job.signal, setProgress);
      const name = `${fileStem(state)}-ticks-${first}-${last}.gif`;
      download(name, gif);
      setOutcome({ saved: `Saved ${name}, ${Math.max(0.1, gif.size / 1e6).toFixed(1)} MB.` });
    } catch (error) {
      if (!job.signal.aborted) setOutcome({ failure: `The clip could not be made: ${messageOf(error)}` });
    }
    setFilming((current) => (current === job ? null : current));
  };

  const end = clockEnd(state);
  if (end === 0) return null;
  return (
    <section>
      <h3 className="eyebrow">Clip</h3>
      <form
        className="row wrap clip-form"
        onSubmit={(event) => {
          event.preventDefault();
          if (!filming) void save(new FormData(event.currentTarget));
        }}
      >
        {suggestedRange(state).map((tick, index) => (
          <label key={index} className="row tight">
            {index === 0 ? "From tick" : "to tick"}
            <input
              name="tick"
              type="number"
              required
              min={0}
              max={end}
              defaultValue={tick}
              readOnly={filming !== null}
            />
          </label>
        ))}
        <button className="button" aria-disabled={filming !== null}>
          <Film size={16} aria-hidden /> Save a GIF
        </button>
      </form>
      {filming && (
        <div className="row">
          <progress aria-label="Making the clip" value={progress} />
          <button className="link" onClick={() => setFilming(null)}>
            Cancel
          </button>
        </div>
      )}
      {outcome.saved && (
        <p className="muted" role="status">
          {outcome.saved}
        </p>
      )}
      {outcome.failure && (
        <p className="severe" role="alert">
          {outcome.failure}
        </p>
      )}
    </section>
  );
}
