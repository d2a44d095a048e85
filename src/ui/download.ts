/** Long enough for the slowest browser to have started reading it. */
const KEEP_URL_MS = 60_000;

export function download(name: string, content: Blob): void {
  const anchor = document.createElement("a");
  anchor.download = name;
  anchor.href = URL.createObjectURL(content);
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), KEEP_URL_MS);
}
