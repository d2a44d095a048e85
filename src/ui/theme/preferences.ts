import { useSyncExternalStore } from "react";
import { PALETTES, type Palette } from "./palette.ts";

function mediaQuery(query: string) {
  const list = matchMedia(query);
  const matches = () => list.matches;
  const subscribe = (listener: () => void) => {
    list.addEventListener("change", listener);
    return () => list.removeEventListener("change", listener);
  };
  return { matches, subscribe };
}

const light = mediaQuery("(prefers-color-scheme: light)");
/** The same bounds as the small-screen rules in the style sheets. */
const small = mediaQuery("(max-width: 839px), (max-height: 499px)");

const short = mediaQuery("(max-height: 499px)");
/** The panels go under the board. */
const upright = mediaQuery("(max-width: 839px) and (max-aspect-ratio: 1), (max-width: 559px)");

/** A query can watch only the density that the screen has now, so each change needs a new one. */
export function onDensityChange(listener: () => void): () => void {
  let stop: () => void;
  const watch = () => {
    stop = mediaQuery(`(resolution: ${devicePixelRatio}dppx)`).subscribe(() => {
      stop();
      watch();
      listener();
    });
  };
  watch();
  return () => stop();
}

/** A phone held upright, which has room for a sheet under the board. */
export const isTallAndNarrow = mediaQuery("(max-width: 839px) and (min-height: 640px)").matches;
export const prefersStillness = mediaQuery("(prefers-reduced-motion: reduce)").matches;
export const currentPalette = (): Palette => (light.matches() ? PALETTES.light : PALETTES.dark);
export const onPaletteChange = light.subscribe;
export const usePalette = (): Palette => useSyncExternalStore(light.subscribe, currentPalette);
export const isSmallScreen = small.matches;
export const useSmallScreen = (): boolean => useSyncExternalStore(small.subscribe, small.matches);
export const useShortScreen = (): boolean => useSyncExternalStore(short.subscribe, short.matches);
export const useUprightScreen = (): boolean => useSyncExternalStore(upright.subscribe, upright.matches);
export const useDensity = (): number => useSyncExternalStore(onDensityChange, () => devicePixelRatio);

/** Publishes the palette as CSS variables, now and whenever the system's theme changes. */
export function followSystemTheme(): void {
  const apply = () => {
    for (const [name, colour] of Object.entries(currentPalette())) {
      document.documentElement.style.setProperty(`--${name}`, colour);
    }
  };
  apply();
  light.subscribe(apply);
}
