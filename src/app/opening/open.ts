import { InputError, messageOf } from "../../../engine/core/errors.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import type { GameArt } from "../../board/scene.ts";
import { loadArt } from "../../board/games/index.ts";
import { readSource, readView } from "../state/address.ts";
import { claimAddress, pushAddress } from "../state/history.ts";
import type { Run, Source } from "../state/run.ts";
import { getState, setState, stateMeets, tell } from "../state/store.ts";
import { shownPanel } from "../state/view.ts";
import { isTallAndNarrow, prefersStillness } from "../../ui/theme/preferences.ts";
import { isFramed, reportError, reportMismatch, reportPhase, reportReplaced } from "./host.ts";
import { fromSource, type Loaded, type Loader } from "./load.ts";
import { scanRun } from "./scan-run.ts";

interface OpenOptions {
  /** The view to open at. */
  params: URLSearchParams;
  /** False when the address already names this replay. */
  newEntry: boolean;
  /** A second replay, to compare with. */
  versus?: Loader;
}

/** The opening that has not reached the screen yet, and the one that has, whose scan may still be running. */
let pending: AbortController | undefined;
let showing: AbortController | undefined;

export function failToOpen(message: string): void {
  setState(({ screen }) => ({ loading: null, screen: screen ?? "start" }));
  tell(message, "error");
  reportError(message);
}

export function cancelOpening(): void {
  pending?.abort();
  setState({ loading: null });
}

async function attempt(open: (attempt: AbortController) => Promise<void>): Promise<void> {
  pending?.abort();
  const own = (pending = new AbortController());
  try {
    await open(own);
  } catch (error) {
    if (!own.signal.aborted) failToOpen(messageOf(error));
  }
}

/** Opens a replay. Whatever is on screen stays there, and whole, until the new one has something to show. */
export function showReplay(loader: Loader, given: Partial<OpenOptions> = {}): Promise<void> {
  const options = { params: new URLSearchParams(), newEntry: true, ...given };
  return attempt(async (own) => {
    const { signal } = own;
    const loaded = await loader(signal);
    signal.throwIfAborted();
    reportPhase("replay_parsed");
    const replay = await scanAndShow(loaded, options, own);
    if (replay.verification.mismatch) reportMismatch(replay.verification.mismatch.tick);

    const source = await sourceOf(loaded, replay);
    signal.throwIfAborted();
    setState({ source });
    const named = readSource(options.params, "versus");
    const versus = options.versus ?? (named && fromSource(named));
    if (versus) await compareWith(versus, signal);
  });
}

async function scanAndShow(loaded: Loaded, options: OpenOptions, own: AbortController): Promise<Replay> {
  const { signal } = own;
  const loadingArt = loadArt(loaded.game.id);
  const { tick } = readView(options.params);
  const show = async (run: Run) => {
    const art = await loadingArt;
    if (signal.aborted) return;
    if (showing === own) return setState({ base: run });
    showing?.abort();
    [showing, pending] = [own, undefined];
    takeScreen(run, art, loaded.source, options);
    // The rest of the scan would compete with the first picture for the processor.
    if (run.timeline.trustedThrough >= tick) await stateMeets((state) => state.drawn || state.base !== run);
  };
  const run = await scanRun(loaded, signal, { tick, show });
  await show(run);
  signal.throwIfAborted();
  return run.replay;
}

function takeScreen(base: Run, art: GameArt, source: Source | null, { params, newEntry }: OpenOptions): void {
  if (newEntry) pushAddress();
  claimAddress();
  reportReplaced();
  const view = readView(params);
  const autoplay = isFramed && !params.has("t") && !prefersStillness();
  setState(({ notice }) => ({
    ...view,
    panel: view.panel ?? (isTallAndNarrow() && !autoplay ? shownPanel(view) : null),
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
  return attempt(async ({ signal }) => {
    await compareWith(loader, signal);
    setState({ layout: "split", focus: "base" });
  });
}

async function compareWith(loader: Loader, signal: AbortSignal): Promise<void> {
  const loaded = await loader(signal);
  const open = getState().base?.timeline.rules;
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
  cancelOpening();
  showing?.abort();
  reportReplaced();
  const closed = { base: null, other: null, source: null, versus: null, edits: [] };
  setState({ ...closed, screen, playing: false, dialog: null, hover: null });
}
