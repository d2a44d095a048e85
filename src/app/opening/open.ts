import { InputError, messageOf } from "../../../engine/core/errors.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import { loadArt } from "../../board/games/index.ts";
import { isFramed } from "../../ui/dom.ts";
import { isTallAndNarrow, prefersStillness } from "../../ui/theme/preferences.ts";
import { mirrorView, pushAddress, readSource, RESUME, writeAddress, type ReplaySource } from "../address.ts";
import { dismissError, page, setPage, showScreen, tell } from "../page.ts";
import { Controller } from "../replay/controller.ts";
import type { State } from "../replay/state.ts";
import { readView, shownPanel, type View } from "../../../engine/input/view.ts";
import { rememberedSeat } from "../you.ts";
import { reportError, reportMismatch, reportPhase } from "../host.ts";
import { fromSource, type Loaded, type Loader, type Opening } from "./load.ts";
import { showLog } from "./log-file.ts";
import { scanReplay } from "./scan.ts";

interface OpenOptions {
  /** The view to open at. */
  params?: URLSearchParams;
  /** The address already names this replay. */
  addressed?: boolean;
  /** A second replay, to compare with. */
  versus?: Loader;
}

export function cancelOpening(): void {
  page().opening?.lifetime.abort();
  setPage({ opening: null });
  dismissError();
}

/** The user has stopped waiting. The address stays, so that a reload tries again. */
export function giveUpOpening(): void {
  const addressed = page().opening?.addressed;
  cancelOpening();
  if (addressed) showScreen("start");
}

/** Says what could not be opened, and what is on screen in its place. */
export function failToOpen(name: string, error: unknown): void {
  const { screen, controller } = page();
  const instead = controller ? ` Still showing ${controller.state.base.name}.` : "";
  setPage({ screen: screen ?? "start" });
  tell(`Could not open ${name}. ${messageOf(error)}${instead}`, "error");
  if (!controller) reportError(messageOf(error));
}

/** One thing opens at a time. If the address names it and it fails, nothing else may stay under that address. */
export async function tryOpening(
  addressed: boolean,
  open: (opening: Opening) => Promise<void>,
): Promise<void> {
  if (!addressed) writeAddress();
  cancelOpening();
  const lifetime = new AbortController();
  const opening: Opening = {
    name: "the replay",
    lifetime,
    report(name, received = 0, total = null) {
      opening.name = name;
      if (!lifetime.signal.aborted) setPage({ opening: { name, received, total, lifetime, addressed } });
    },
  };
  opening.report(opening.name);
  try {
    await open(opening);
  } catch (error) {
    if (lifetime.signal.aborted) return;
    if (addressed || page().controller?.signal === lifetime.signal) showScreen("start");
    failToOpen(opening.name, error);
  }
  if (page().opening?.lifetime === lifetime) setPage({ opening: null });
  mirrorView();
}

/** Opens a replay. Whatever is on screen stays there, and whole, until the new one has something to show. */
export function showReplay(loader: Loader, options: OpenOptions = {}): Promise<void> {
  const { params = new URLSearchParams(), addressed = false } = options;
  return tryOpening(addressed, async (opening) => {
    const { signal } = opening.lifetime;
    const loaded = await loader(opening);
    signal.throwIfAborted();
    reportPhase("replay_parsed");
    const named = readSource(params, "versus");
    const versus = options.versus ?? (named && fromSource(named));
    const { replay } = loaded;
    const loadingArt = loadArt(replay.game);
    const view = readView(params);
    // A file is kept before it is shown, so that no reload can lose what has been seen.
    if (!addressed) loaded.source ??= await (await import("./kept-files.ts")).keepFile(loaded);

    let controller: Controller | undefined;
    const show = async (): Promise<Controller> => {
      const art = await loadingArt;
      signal.throwIfAborted();
      if (controller) {
        controller.noteScanProgress();
        return controller;
      }
      const isSpectator = (addressed || isFramed) && (!params.has("t") || params.has(RESUME)) && !versus;
      const { shown, ...arrival } = startOf(replay, view, isSpectator, params.get(RESUME) === "paused");
      controller = new Controller(replay, art, shown, arrival, opening.lifetime);
      if (!addressed) pushAddress();
      setPage({ table: params.get("table") });
      showScreen("replay", controller);
      controller.noteScanProgress();
      if (loaded.source && !versus) controller.setSource(loaded.source);
      // A reload may come before the view has rested.
      if (!addressed) writeAddress();
      // The rest of the scan would compete with the first picture for the processor.
      if (replay.canDraw(view.tick)) await firstPicture(controller);
      return controller;
    };
    // A link may yet be refused. That must not cost an open replay, nor follow a host's `ready`.
    const canShow = (tick: number) => (addressed && !isFramed ? replay.canDraw(tick) : replay.trusts(tick));
    await scanReplay(replay, signal, { tick: view.tick, canShow, show });
    const { editing, setSource, showFirstDifference } = await show();
    signal.throwIfAborted();
    if (loaded.log) void showLog(loaded.log, replay);
    if (replay.verification.mismatch) reportMismatch(replay.verification.mismatch.tick);
    const source = await sourceOf(loaded);
    if (versus && !signal.aborted && !page().opening) await openVersus(versus, editing.startWith);
    if (versus && !params.has("t")) showFirstDifference();
    setSource(source);
  });
}

/** How a replay starts. A spectator has come to watch it, and anyone else to look into it. */
function startOf(replay: Replay, view: View, isSpectator: boolean, wasPaused: boolean) {
  const playing = isSpectator && !prefersStillness() && !wasPaused;
  const watching = isSpectator && view.panel !== "summary" && !view.drawer && view.edits.length === 0;
  const hasRoomForPanel = isTallAndNarrow() && !isSpectator && !view.drawer;
  const shown: View = {
    ...view,
    loop: view.loop || (playing && isFramed),
    seat: view.seat ?? rememberedSeat(replay.episode),
  };
  if (hasRoomForPanel) shown.panel = shownPanel(shown);
  return { shown, playing, watching };
}

function firstPicture({ subscribe, signal }: Controller): Promise<unknown> {
  return new Promise((resolve) => {
    subscribe(({ drawn }) => drawn && resolve(null));
    signal.addEventListener("abort", resolve);
  });
}

/** Opens a second replay, and hands it to `use` to be set beside the first. */
export function openVersus(loader: Loader, use: (versus: State["versus"]) => void): Promise<void> {
  return tryOpening(false, async (opening) => {
    const { signal } = opening.lifetime;
    const loaded = await loader(opening);
    const { replay } = loaded;
    const open = page().controller?.state.base.rules;
    if (open?.id !== replay.game) {
      throw new InputError(
        "other-game",
        `It is a ${replay.rules.title} replay, and only replays of one game can be compared. Choose a ${open?.title} one.`,
      );
    }
    await scanReplay(replay, signal);
    const source = await sourceOf(loaded);
    signal.throwIfAborted();
    use({ replay, source });
    if (loaded.log) void showLog(loaded.log, replay);
  });
}

async function sourceOf(loaded: Loaded): Promise<ReplaySource> {
  const { source } = loaded;
  const lacksLink = !source || (source.file && !source.episode);
  return lacksLink ? (await import("./kept-files.ts")).addressFor(loaded) : source;
}
