import { clamp } from "es-toolkit";
import { Film } from "lucide-react";
import { useEffect, useState } from "react";
import { clipAround } from "../../../../engine/analysis/key-moment.ts";
import { messageOf } from "../../../../engine/core/errors.ts";
import { useController } from "../../../app/hooks.ts";
import { clockEnd, focused, type State } from "../../../app/replay/state.ts";
import { download, isFramed } from "../../../ui/dom.ts";
import { Text } from "../Prose.tsx";
import { boardClip } from "./board-picture.ts";
import { fileStem } from "./share-link.ts";

/** The range that the diagrams are zoomed to, or else the moment that is worth it. */
function suggestedClip(state: State) {
  const end = clockEnd(state);
  const { first, last, incident } = clipAround(focused(state), state.tick, end);
  if (!state.range) return { ticks: [first, last], incident };
  return { ticks: state.range.map((tick) => clamp(Math.round(tick), 0, end)) };
}

export function ClipSection({ state }: { state: State }) {
  const controller = useController();
  const [suggested] = useState(() => suggestedClip(state));
  const [typed, setTyped] = useState(suggested.ticks.map(String));
  const [filming, setFilming] = useState<AbortController | null>(null);
  const [progress, setProgress] = useState(0);
  const [outcome, setOutcome] = useState<{ saved?: string; url?: string; failure?: string }>({});
  useEffect(() => () => filming?.abort(), [filming]);
  useEffect(() => () => URL.revokeObjectURL(outcome.url ?? ""), [outcome.url]);
  const end = clockEnd(state);

  const save = async () => {
    if (filming) return;
    if (!typed.every((text) => /^\d+$/.test(text) && Number(text) <= end))
      return setOutcome({ failure: `Give two whole ticks from 0 to ${end}.` });
    const [first, last] = typed.map(Number);
    if (first >= last) return setOutcome({ failure: "A clip must end at a later tick than it starts." });
    const job = new AbortController();
    setFilming(job);
    setProgress(0);
    setOutcome({});
    try {
      const gif = await boardClip(controller, [first, last], job.signal, setProgress);
      const name = `${fileStem(state)}-ticks-${first}-${last}.gif`;
      download(name, gif);
      const what = `${name}, ${Math.max(0.1, gif.size / 1e6).toFixed(1)} MB`;
      // A frame cannot tell whether its download was let through.
      const saved = isFramed
        ? `Made ${what}. If no download began, save this picture from its menu.`
        : `Saved ${what}.`;
      setOutcome({ saved, url: URL.createObjectURL(gif) });
    } catch (error) {
      if (!job.signal.aborted) setOutcome({ failure: `The clip could not be made: ${messageOf(error)}` });
    }
    setFilming((current) => (current === job ? null : current));
  };

  if (end === 0) return null;
  return (
    <section>
      <h3 className="eyebrow">Clip</h3>
      {/* Not a form: a sandboxed frame may not submit one. */}
      <div className="row wrap clip-form">
        {typed.map((text, index) => (
          <label key={index} className="row tight">
            {index === 0 ? "From tick" : "to tick"}
            <input
              type="number"
              min={0}
              max={end}
              value={text}
              readOnly={filming !== null}
              onChange={({ target }) => setTyped(typed.with(index, target.value))}
              onKeyDown={({ key }) => key === "Enter" && void save()}
            />
          </label>
        ))}
        <button className="button" aria-disabled={filming !== null} onClick={() => void save()}>
          <Film size={16} aria-hidden /> Save a GIF
        </button>
      </div>
      {suggested.incident && typed.join() === suggested.ticks.join() && (
        <p className="muted">
          The key moment:{" "}
          <Text prose={focused(state).explainer.describeIncident(suggested.incident).title} inert />.
        </p>
      )}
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
      {outcome.url && <img className="clip" src={outcome.url} alt="The clip" />}
      {outcome.failure && (
        <p className="severe" role="alert">
          {outcome.failure}
        </p>
      )}
    </section>
  );
}
