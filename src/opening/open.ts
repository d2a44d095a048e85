import { InputError } from "../../engine/replay/errors.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import type { GameArt } from "../board/scene.ts";
import { loadArt } from "../games/index.ts";
import { readSource, readView } from "../state/address.ts";
import { pushAddress } from "../state/history.ts";
import type { Run, Source } from "../state/run.ts";
import { clockEnd, getState, setState, stateMeets, tell } from "../state/store.ts";
import { prefersStillness } from "../theme/preferences.ts";
import { latestOnly } from "../worker/latest.ts";
import { isFramed, reportError, reportMismatch, reportPhase, reportReplaced } from "./host.ts";
import { fromSource, type Loaded, type Loader } from "./load.ts";
import { scanRun } from "./scan-run.ts";

export function failToOpen(message: string): void {
  setState(({ screen }) => ({ loading: null, screen: screen ?? "start" }));
  tell(message, "error");
  reportError(message);
}

const opening = latestOnly(failToOpen);
/** Apart from `opening`, so that a bad file dropped during a long scan does not stop that scan. */
const scanning = latestOnly(failToOpen);

interface OpenOptions {
  /** The view to open at. */
  params: URLSearchParams;
  /** False when the address already names this replay. */
  newEntry: boolean;
  /** A second replay, to compare with. */
  versus?: Loader;
}

/** Opens a replay. Whatever is on screen stays there until the new one has something to show. */
export function openReplay(loader: Loader, given: Partial<OpenOptions> = {}): Promise<void> {
  const options = { params: new URLSearchParams(), newEntry: true, ...given };
  return opening.run(async (signal) => {
    const loaded = await loader(signal);
    signal.throwIfAborted();
    reportPhase("replay_parsed");
    await scanning.run((scanSignal) => scanAndShow(loaded, options, scanSignal));
  });
}

async function scanAndShow(loaded: Loaded, options: OpenOptions, signal: AbortSignal): Promise<void> {
  const { params } = options;
  const loadingArt = loadArt(loaded.game.id);
  let shown = false;
  const show = async (run: Run) => {
    const art = await loadingArt;
    if (signal.aborted) return;
    if (shown) return setState({ base: run });
    shown = true;
    takeScreen(run, art, loaded.source, options);
    // A worker starting now would compete with the first picture for the processor.
    if (run.timeline.trustedThrough >= getState().tick)
      await stateMeets((state) => state.drawn || state.base !== run);
  };
  const run = await scanRun(loaded, signal, { tick: readView(params).tick, show });
  await show(run);
  signal.throwIfAborted();

  const { mismatch } = run.replay.verification;
  if (mismatch) reportMismatch(mismatch.tick);
  const named = readSource(params, "versus");
  const versus = options.versus ?? (named && fromSource(named));
  if (versus) await compareWith(versus, signal);
  if (getState().edits.length === 0) setState((state) => ({ tick: Math.min(state.tick, clockEnd(state)) }));

  const source = await sourceOf(loaded, run.replay);
  signal.throwIfAborted();
  setState({ source });
}

function takeScreen(base: Run, art: GameArt, source: Source | null, options: OpenOptions): void {
  const { params, newEntry } = options;
  if (newEntry) pushAddress();
  reportReplaced();
  const view = readView(params);
  const autoplay = isFramed && !params.has("t") && !prefersStillness();
  setState(({ notice }) => ({
    ...view,
    screen: "replay",
    loading: null,
    notice: notice?.tone === "error" ? null : notice,
    dialog: null,
    art,
    base,
    source,
    other: null,
    versus: null,
    drawn: false,
    playing: autoplay,
    loop: autoplay,
    direction: 1,
    breakpoint: { kind: null, onlySelection: false, armed: false },
    panelTick: view.tick,
    hover: null,
    range: null,
    picking: null,
  }));
}

/** Sets a second replay beside the open one. */
export function openVersus(loader: Loader): Promise<void> {
  return opening.run(async (signal) => {
    await compareWith(loader, signal);
    setState({ layout: "split", focus: "base" });
  });
}

async function compareWith(loader: Loader, signal: AbortSignal): Promise<void> {
  const loaded = await loader(signal);
  const open = getState().base?.timeline.game;
  if (open?.id !== loaded.game.id) {
    throw new InputError(
      "other-game",
      `That is a ${loaded.game.title} replay, and only replays of one game can be compared. Choose a ${open?.title} one.`,
    );
  }
  const other = await scanRun(loaded, signal);
  const versus = await sourceOf(loaded, other.replay);
  signal.throwIfAborted();
  setState({ other, versus, edits: [], loading: null });
}

async function sourceOf({ name, source }: Loaded, replay: Replay): Promise<Source> {
  return source ?? (await import("./kept-files.ts")).addressFor(name, replay);
}

/** Leaves the replay screen, and lets go of what it held. */
export function closeReplay(screen: "start" | "batch"): void {
  opening.stop();
  scanning.stop();
  reportReplaced();
  const closed = { base: null, other: null, source: null, versus: null, edits: [] };
  setState({ ...closed, screen, loading: null, playing: false, dialog: null, hover: null });
}
