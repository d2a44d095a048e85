/** Follows a command that plays a policy again at each save. */
import { noop, pick } from "es-toolkit";
import { messageOf } from "../../../engine/core/errors.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import { LIVE, type LiveStatus } from "../../../engine/input/live.ts";
import { VIEW_FIELDS, type View } from "../../../engine/input/view.ts";
import { loadArt } from "../../board/games/index.ts";
import { reportDrawn } from "../host.ts";
import { fromSource } from "../opening/load.ts";
import { readLog } from "../opening/log-file.ts";
import { scanReplay } from "../opening/scan.ts";
import { page, setPage, showScreen, tell, usePage } from "../page.ts";
import { Controller } from "../replay/controller.ts";
import type { OpenLog } from "../replay/logs.ts";

interface Version {
  url: string;
  replay: Replay;
  log?: OpenLog;
}

const UNHEARD: LiveStatus = { watched: [], episode: null, earlier: null, playing: null, error: null };

/** It lasts until something else takes the screen. `firstView` is for the first episode. */
export function followLive(firstView: View): void {
  const { live, controller } = page();
  if (live) {
    if (firstView.edits.length > 0 && controller?.state.versus) controller.editing.stopComparing();
    return controller?.restore(firstView);
  }
  showScreen(null);
  setPage({ live: { ...UNHEARD, connected: true } });
  const events = new EventSource(LIVE);
  let shown: Version | undefined;
  let coming: { url: string; lifetime: AbortController } | undefined;

  async function show(url: string, earlier: LiveStatus["earlier"], lifetime: AbortController) {
    const version = await load(url, lifetime);
    const before = earlier && (earlier.url === shown?.url ? shown : await load(earlier.url, lifetime));
    const art = await loadArt(version.replay.game);
    lifetime.signal.throwIfAborted();

    const last = page().controller?.state;
    const view: View = last ? pick(last, VIEW_FIELDS) : firstView;
    const controller = new Controller(
      version.replay,
      art,
      view,
      // The panels stay up, and so keep their places.
      { playing: last?.playing ?? false, watching: false, drawn: last?.drawn ?? false },
      lifetime,
    );
    for (const { replay, log } of [version, ...(before ? [before] : [])])
      if (log) controller.attachLog(replay, log);
    controller.noteScanProgress();
    if (last?.versus && !last.versus.earlier) controller.editing.startWith(last.versus);
    controller.setSource({});
    shown = version;
    showScreen("replay", controller);
    // A reload is no save, so a what-if in its address stays.
    if (before && (last || view.edits.length === 0))
      controller.editing.measureAgainst({ replay: before.replay, source: {}, earlier: earlier.name });
    if (controller.state.drawn) requestAnimationFrame(reportDrawn);
  }

  events.onmessage = ({ data }: MessageEvent<string>) => {
    const status = JSON.parse(data) as LiveStatus;
    setPage({ live: { ...status, connected: true } });
    if (status.episode === null || status.episode === coming?.url) return;
    if (coming?.url !== shown?.url) coming?.lifetime.abort();
    const { url, lifetime } = (coming = { url: status.episode, lifetime: new AbortController() });
    show(url, status.earlier, lifetime).catch(
      (error) =>
        lifetime.signal.aborted || tell(`Could not open the new episode. ${messageOf(error)}`, "error"),
    );
  };
  // The browser goes on trying, so a command that is started again is found again.
  events.onerror = () =>
    setPage(({ live }) => ({ live: live && { ...live, playing: null, connected: false } }));

  const unsubscribe = usePage.subscribe(({ screen, controller }, previous) => {
    const isSame = screen === previous.screen && controller === previous.controller;
    if (isSame || (controller && controller.state.base === shown?.replay)) return;
    unsubscribe();
    events.close();
    coming?.lifetime.abort();
    setPage({ live: null });
  });
}

/** Whole, log and all, so that one picture gives way to the next with nothing in between. */
async function load(url: string, lifetime: AbortController): Promise<Version> {
  const { replay, log } = await fromSource({ replay: url })({ name: url, lifetime, report: noop });
  await scanReplay(replay, lifetime.signal);
  return { url, replay, log: log && (await readLog(log, replay)) };
}
