/** What of a URL may be shown, or passed on to someone else. */

/** An address as it may be shown. Any query, fragment or user name could be a credential, so none is kept. */
export function addressLabel(text: string): string {
  const bare = text.replace(/[?#].*/s, "").replace(/\/\/[^/]*@/, "//");
  return bare === text ? text : `${bare}…`;
}

/** What to call the file at a URL. */
export function fileNameIn(url: string): string {
  const { pathname, host } = new URL(url);
  return pathname.split("/").pop() || host;
}

/** The URL, whole or relative, or null if passing it on could give away a credential. */
export const shareableUrl = (url: string): string | null => (addressLabel(url) === url ? url : null);

/** Whether a URL works only on this computer or its own network. */
export function isLocalUrl(url: string): boolean {
  if (!URL.canParse(url)) return true;
  const { protocol, hostname } = new URL(url);
  return (
    !/^https?:$/.test(protocol) ||
    /^[^.:]+$|\.(localhost|local)$/.test(hostname) ||
    /^(0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+$/.test(hostname) ||
    /^\[(::1?\]|f[cd][\da-f]{2}:|fe80:)/.test(hostname)
  );
}
