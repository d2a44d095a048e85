// The build puts this in index.html itself. It imports nothing, since it must work when nothing else loads.

interface HostMessage {
  type: "loading" | "phase" | "ready" | "error";
  phase?: string;
  message?: string;
}

/** What the rest of the page uses of this script. */
declare const boot: {
  /** A host hears of one replay only: each message once, and nothing after `ready` or `error`. */
  tellHost(message: HostMessage): void;
  /** Why the viewer's own code is not all there, once that is so. */
  problem?: string;
};

(() => {
  const TOO_OLD =
    "This browser is too old for Signalbox, which needs Chrome or Edge 123, Firefox 125, Safari 17.5, or a later one.";
  const NOT_LOADED =
    "Part of Signalbox did not load. The connection may have dropped, or the viewer may have been updated.";
  const FROM_DISK =
    "A browser does not run this page's scripts from a disk. Open standalone.html, which is beside it, or run signalbox view.";

  const page = document.documentElement;
  const sent = new Set<string>();

  function tellHost(message: HostMessage): void {
    const key = message.phase ?? message.type;
    if (sent.has(key) || sent.has("ready") || sent.has("error")) return;
    sent.add(key);
    if (parent !== window) parent.postMessage({ src: "coworld-replay", ...message }, "*");
  }

  /** The style sheet may be what is missing, so the banner brings its own. */
  function fail(problem: string, actions: Record<string, (banner: HTMLElement) => void>): void {
    boot.problem = problem;
    if (!page.dataset.replayLoaded) page.dataset.replayError = problem;
    tellHost({ type: "error", message: problem });
    if (document.getElementById("boot-problem")) return;

    const banner = page.appendChild(document.createElement("div"));
    banner.id = "boot-problem";
    banner.setAttribute("role", "alert");
    banner.style.cssText = `position: fixed; top: 0; left: 0; right: 0; z-index: 10; padding: 10px 14px;
      border-bottom: 2px solid #e5484d; background: #27313f; color: #fff; font: 14px/2 system-ui, sans-serif`;
    banner.append(problem);
    for (const [label, act] of Object.entries(actions)) {
      const button = banner.appendChild(document.createElement("button"));
      button.style.cssText = `margin-left: 10px; padding: 0 12px; border: 1px solid; border-radius: 6px;
        background: none; color: inherit; font: inherit`;
      button.append(label);
      button.addEventListener("click", () => act(banner));
    }
  }

  const failToLoad = () =>
    location.protocol === "file:" && document.querySelector("script[src]")
      ? fail(FROM_DISK, { "Open standalone.html": () => location.assign(`standalone.html${location.hash}`) })
      : fail(NOT_LOADED, { Reload: () => location.reload(), Dismiss: (banner) => banner.remove() });

  Object.assign(window, { boot: { tellHost } });
  // A host keeps its cover up only if it hears this before the load event.
  tellHost({ type: "loading" });

  // Of all that the viewer uses, browsers gained these last.
  if ("popover" in page && "any" in AbortSignal && CSS.supports("color", "light-dark(red, red)")) {
    addEventListener("load", () => sent.has("bundle_ready") || failToLoad());
    addEventListener("vite:preloadError", failToLoad);
    const isStyleSheet = (target: unknown) =>
      target instanceof HTMLLinkElement && target.rel === "stylesheet";
    addEventListener("error", ({ target }) => isStyleSheet(target) && failToLoad(), true);
  } else {
    // The viewer would start, and then fail with a wrong cause.
    stop();
    fail(TOO_OLD, {});
  }
})();
