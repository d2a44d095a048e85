import { isLocalUrl } from "../../../../engine/input/address.ts";

const STORAGE_KEY = "signalbox.viewer";

const bare = (url: string) => url.replace(/[?#].*/s, "");

export const ownAddress = bare(location.href);

/** Whether only this machine can reach the viewer that is running. */
export const viewerIsLocal = isLocalUrl(location.href);

/** A typed address of a viewer, or null if it is not one that a link could use. */
export function viewerAddress(text: string): string | null {
  if (!URL.canParse(text.trim())) return null;
  const { protocol, origin, pathname } = new URL(text.trim());
  return /^https?:$/.test(protocol) ? origin + pathname : null;
}

// A sandboxed frame may refuse storage. The address then lasts as long as the page.
let unstored = "";

export function rememberedViewer(): string {
  try {
    return localStorage.getItem(STORAGE_KEY) ?? unstored;
  } catch {
    return unstored;
  }
}

export function rememberViewer(text: string): void {
  try {
    localStorage.setItem(STORAGE_KEY, text);
  } catch {
    unstored = text;
  }
}
