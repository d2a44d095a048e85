const REPLAY_ELEMENT = "#signalbox-replay";

const content = document.querySelector(REPLAY_ELEMENT)?.textContent ?? "null";

/** The replay that an exported page holds, or null in the ordinary viewer. */
export const embeddedJson = content === "null" ? null : content;

/** Taken before anything is drawn, since a page on disk cannot fetch itself. */
const untouchedPage = embeddedJson ? (document.documentElement.cloneNode(true) as HTMLElement) : null;

/** The whole viewer in one file, with no replay in it. */
export async function viewerTemplate(): Promise<string> {
  if (untouchedPage) {
    untouchedPage.querySelector(REPLAY_ELEMENT)?.replaceChildren("null");
    return `<!doctype html>\n${untouchedPage.outerHTML}`;
  }
  const response = await fetch("standalone.html");
  if (!response.ok)
    throw new Error(`This viewer's standalone.html could not be fetched (${response.status}).`);
  return response.text();
}
