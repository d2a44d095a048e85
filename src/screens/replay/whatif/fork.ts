import { isEqual } from "es-toolkit";
import { messageOf } from "../../../../engine/core/errors.ts";
import { gameNamed } from "../../../../engine/games/index.ts";
import { replayFrom, type Replay } from "../../../../engine/core/replay.ts";
import { parseEdit } from "../../../../engine/core/edit.ts";
import type { Fork } from "../../../../engine/core/fork.ts";
import { getState, setState, tell, useStore, type State } from "../../../app/state/store.ts";
import { parentOf, quickQueue } from "../../../app/worker/job-queue.ts";

type Wish = Pick<State, "edits" | "redecide">;

/** What each what-if was made from, which during a drag is a little behind the store. */
const origins = new WeakMap<Replay, Wish>();

const wishBehind = (run: State["other"]) => run && origins.get(run.timeline);

export const forkBehind = (whatIf: Replay): Fork => forkOf(origins.get(whatIf) ?? getState());

const forkOf = ({ edits, redecide }: Wish): Fork => ({ edits: edits.map(parseEdit), redecide });

let working = false;

/** Keeps the second timeline true to the edits, whether they came from the editor, a fix or the address. */
export function followEdits(): void {
  useStore.subscribe(catchUp);
}

/** One fork at a time, and then straight to the latest edits, so that a drag builds no queue. */
function catchUp({ base, other, edits, redecide }: State): void {
  const shown = wishBehind(other);
  if (edits.length === 0 && shown) setState({ other: null });
  if (working || edits.length === 0 || !base?.replay || isEqual(shown, { edits, redecide })) return;
  working = true;
  void showFork(base.replay, { edits, redecide }).finally(() => {
    working = false;
    catchUp(getState());
  });
}

async function showFork(parent: Replay, wish: Wish): Promise<void> {
  const stillWanted = () => getState().base?.replay === parent && getState().edits.length > 0;
  try {
    const scanned = await quickQueue.run("fork", [parentOf(parent.episode), forkOf(wish)]);
    const timeline = replayFrom(await gameNamed(parent.game).rules(), scanned, { name: parent.name, parent });
    origins.set(timeline, wish);
    const other = { name: "What-if", timeline, replay: timeline };
    if (stillWanted()) setState({ other, versus: null });
  } catch (error) {
    if (!stillWanted()) return;
    tell(messageOf(error), "error");
    setState(({ other }) => wishBehind(other) ?? { edits: [] });
  }
}
