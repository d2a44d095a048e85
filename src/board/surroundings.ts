import { font } from "./pen.ts";

/** Calls back when the host's size or the pixel ratio changes, until `signal` aborts. */
export function watchSize(host: HTMLElement, onChange: () => void, signal: AbortSignal): void {
  const observer = new ResizeObserver(onChange);
  observer.observe(host);
  signal.addEventListener("abort", () => observer.disconnect());

  const watchRatio = () => {
    const onRatio = () => {
      watchRatio();
      onChange();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onRatio, {
      once: true,
      signal,
    });
  };
  watchRatio();
}

/** The first picture does not wait for the font. This calls back if it arrives later. */
export function watchFont(onLoad: () => void): void {
  if (document.fonts.check(font(12))) return;
  // If it cannot be had, the system's font stays.
  document.fonts.load(font(12)).then(onLoad, () => {});
}
