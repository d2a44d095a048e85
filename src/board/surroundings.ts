/** Calls back when the host's size, the pixel ratio or the loaded fonts change, until `signal` aborts. */
export function watchSurroundings(host: HTMLElement, onChange: () => void, signal: AbortSignal): void {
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

  document.fonts.addEventListener("loadingdone", onChange, { signal });
}
