const content = document.getElementById("signalbox-replay")?.textContent ?? "null";

/** The replay that an exported page holds, or null in the ordinary viewer. */
export const embeddedJson = content === "null" ? null : content;

/** An exported page as it was before anything was drawn, since a page on disk cannot fetch itself. */
export const untouchedPage = embeddedJson && (document.documentElement.cloneNode(true) as HTMLElement);
