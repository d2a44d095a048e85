import { doubtAbout, type Run } from "../../../app/state/run.ts";
import { setState, sideNames, useStore, type State } from "../../../app/state/store.ts";
import { Quoted } from "../../../ui/Prose.tsx";
import { layoutOf } from "./picture.ts";

/** A line over a board, whenever it shows anything but the one verified recording. */
export function BoardCaption({ runOf }: { runOf: (state: State) => Run | null }) {
  const run = useStore(runOf);
  const split = useStore((state) => layoutOf(state) === "split");
  const versus = useStore((state) => state.versus !== null);
  const side = useStore((state) => sideNames(state)[run === state.base ? 0 : 1]);
  const failed = run?.replay?.status === "diverged" && run.timeline.trustedThrough < run.replay.ticks;
  if (!run || !(split || failed)) return null;
  return (
    <div className="caption">
      {split && <b>{side}</b>}
      {split && versus && (
        <span className="clipped muted">
          <Quoted text={run.name} />
        </span>
      )}
      {failed && <Doubt run={run} />}
    </div>
  );
}

/** It follows the clock itself, so that the label is never a frame behind the picture. */
function Doubt({ run }: { run: Run }) {
  const ours = useStore((state) => state.ours);
  const doubt = useStore((state) => doubtAbout(run, state.tick, state.ours));
  if (!doubt) return <span className="muted">Verified up to tick {run.timeline.trustedThrough}.</span>;
  return (
    <p data-testid="doubt">
      <b className="severe">{doubt}</b>{" "}
      <button className="link" onClick={() => setState({ ours: !ours })}>
        {ours ? "Show the file's record" : "Show our simulation"}
      </button>
    </p>
  );
}
