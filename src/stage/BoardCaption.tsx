import { isInDoubt, subjectAt, type Run } from "../state/run.ts";
import { setState, sideNames, useStore, type State } from "../state/store.ts";
import { Quoted } from "../ui/Prose.tsx";
import { layoutOf } from "./picture.ts";

/** Says what a board shows, whenever that is anything but the verified recording. */
export function BoardCaption({ runOf }: { runOf: (state: State) => Run | null }) {
  const run = useStore(runOf);
  const split = useStore((state) => layoutOf(state) === "split");
  const versus = useStore((state) => state.versus !== null);
  const side = useStore((state) => sideNames(state)[run === state.base ? 0 : 1]);
  // These follow the clock itself, so that a label is never a frame behind the picture.
  const inDoubt = useStore((state) => run !== null && isInDoubt(run, state.tick));
  const waiting = useStore(
    (state) => run !== null && !run.replay && state.tick > run.timeline.trustedThrough,
  );
  if (!run) return null;
  return (
    <div className="captions" data-hypothetical={run.timeline.episode.whatIf ? true : undefined}>
      {split && (
        <p className="chip">
          <b>{side}</b>
          {versus && <Quoted text={run.name} />}
        </p>
      )}
      {waiting && <p className="chip muted">Checking the episode up to this tick…</p>}
      {inDoubt && <Doubt run={run} />}
    </div>
  );
}

function Doubt({ run }: { run: Run }) {
  const ours = useStore((state) => state.ours);
  const recordedTick = useStore((state) => {
    const subject = subjectAt(run, state.tick, "board", state.ours);
    return subject.kind === "recorded" ? subject.frame.tick : null;
  });
  const recorded =
    recordedTick === null
      ? "The file has no positions here."
      : `Showing what the file recorded at tick ${recordedTick}.`;
  return (
    <p className="chip severe-chip" data-testid="doubt">
      <span>
        <b>{ours ? "Our simulation, not what happened." : "Past the last good check."}</b> {!ours && recorded}{" "}
        <button className="link" onClick={() => setState({ ours: !ours })}>
          {ours ? "Show the file's record" : "Show our simulation"}
        </button>
      </span>
    </p>
  );
}
