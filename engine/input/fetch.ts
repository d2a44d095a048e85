import { InputError } from "../core/errors.ts";
import { numeral } from "../text/prose.ts";
import { checkFetchable } from "./address.ts";
import { checkFileSize } from "../core/limits.ts";
import { collect, counting, itemsIn } from "./streams.ts";

const STALL_SECONDS = 20;

export interface FetchOptions {
  /** Aborting rejects with the signal's own reason, which is no `InputError`. */
  signal?: AbortSignal;
  onHeaders?: (headers: Headers) => void;
  onProgress?: (received: number, total: number | null) => void;
}

/** Downloads a replay, still compressed if it is stored so. Messages name the host but never the query. */
export const fetchReplay = (url: string, options?: FetchOptions): Promise<Uint8Array> =>
  collect(downloading(url, checkFileSize, options));

export async function* downloading(
  url: string,
  checkSize: (byteCount: number) => void,
  { signal, onHeaders, onProgress }: FetchOptions = {},
): AsyncGenerator<Uint8Array> {
  const target = new URL(url);
  checkFetchable(target);
  const connection = new AbortController();
  const ended = signal ? AbortSignal.any([signal, connection.signal]) : connection.signal;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const restartTimer = () => {
    clearTimeout(timer);
    timer = setTimeout(() => connection.abort(), STALL_SECONDS * 1000);
  };

  let response: Response | undefined;
  try {
    restartTimer();
    response = await fetch(target, {
      credentials: "omit",
      referrerPolicy: "no-referrer",
      signal: ended,
    });
    if (!response.ok) throw failure(refusal(target.host, response.status));
    onHeaders?.(response.headers);
    const total = Number(response.headers.get("content-length")) || 0;
    checkSize(total);
    if (!response.body) return;
    yield* counting(itemsIn(response.body), (received) => {
      checkSize(received);
      restartTimer();
      // With a Content-Encoding, the stated length is not that of the bytes we count.
      onProgress?.(received, received <= total ? total : null);
    });
  } catch (cause) {
    signal?.throwIfAborted();
    if (cause instanceof InputError) throw cause;
    throw failure(breakdown(target.host, connection.signal.aborted, response !== undefined), cause);
  } finally {
    clearTimeout(timer);
    connection.abort();
  }
}

/** How far a download has come. Small amounts are in bytes, so that even a trickle is seen to move. */
export function downloadText(received: number, total: number | null): string {
  const size = (bytes: number) =>
    bytes < 10_000 ? `${numeral(bytes)} B` : `${numeral(Math.round(bytes / 1000))} kB`;
  return total ? `${size(received)} of ${size(total)}` : size(received);
}

const failure = (message: string, cause?: unknown) => new InputError("fetch-failed", message, { cause });

function refusal(host: string, status: number): string {
  if (status === 401 || status === 403) {
    return `${host} denied access (${status}): the replay is private, or its address is wrong or has expired. Download it with \`coworld replays\`, and open the file.`;
  }
  if (status === 404 || status === 410) {
    return `The replay was not found on ${host} (${status}). Check that the address is whole, and that the file is still there.`;
  }
  return `${host} answered with an error (${status}). Try again later, or download the replay and open the file.`;
}

function breakdown(host: string, stalled: boolean, answered: boolean): string {
  if (stalled) {
    return `The download timed out: ${host} sent nothing for ${STALL_SECONDS} seconds. Check your connection and try again.`;
  }
  if (answered) return `The download from ${host} was cut off. Try again.`;
  // Browsers do not say which of the two it was.
  return `Could not fetch the replay from ${host}: it cannot be reached or, in a browser, does not allow requests from other sites (CORS). Check the address, or download the replay and open the file.`;
}
