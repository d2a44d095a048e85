import { afterEach, expect, test, vi } from "vitest";
import { localServer } from "../testing/local-server.ts";
import { fetchReplay } from "./fetch.ts";
import { MAX_FILE_BYTES } from "../core/limits.ts";

afterEach(() => vi.useRealTimers());

test("bytes arrive as they are, with progress", async () => {
  const origin = await localServer((_, response) => response.end("replay"));
  const onProgress = vi.fn();
  expect(Buffer.from(await fetchReplay(origin, { onProgress })).toString()).toBe("replay");
  expect(onProgress).toHaveBeenLastCalledWith(6, 6);
});

test.each([
  [403, /denied access \(403\)/],
  [404, /not found .*\(404\)/],
  [503, /error \(503\)/],
])("status %i is named, and the query is not", async (status, message) => {
  const origin = await localServer((_, response) => response.writeHead(status).end());
  const error = await fetchReplay(`${origin}/a?token=hush`).catch((error) => error);
  expect(error).toMatchObject({ code: "fetch-failed", message: expect.stringMatching(message) });
  expect(error.message).not.toContain("hush");
});

test("a connection that fails is told from one that breaks off", async () => {
  const refusing = await localServer((request) => request.socket.destroy());
  await expect(fetchReplay(refusing)).rejects.toThrow(/cannot be reached.*CORS/);

  let socket;
  const breaking = await localServer((request, response) => {
    socket = request.socket;
    response.writeHead(200, { "Content-Length": 100 }).write("half");
  });
  await expect(fetchReplay(breaking, { onProgress: () => socket.destroy() })).rejects.toThrow(/cut off/);
});

test("a stalled download times out", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const origin = await localServer((_, response) => response.write("half"));
  const onProgress = () => vi.advanceTimersByTime(20_000);
  await expect(fetchReplay(origin, { onProgress })).rejects.toThrow(/timed out/);
});

test("too large a file is refused, whether or not its length is stated", async () => {
  const stated = await localServer((_, response) =>
    response.writeHead(200, { "Content-Length": MAX_FILE_BYTES + 1 }).write("x"),
  );
  await expect(fetchReplay(stated)).rejects.toMatchObject({ code: "too-large" });

  const endless = await localServer((_, response) => {
    const send = () => response.write(Buffer.alloc(2 ** 20));
    response.on("drain", send);
    send();
  });
  await expect(fetchReplay(endless)).rejects.toMatchObject({ code: "too-large" });
});

test("cancelling is not a failure to report", async () => {
  const cancel = new AbortController();
  const origin = await localServer(() => cancel.abort());
  await expect(fetchReplay(origin, { signal: cancel.signal })).rejects.toMatchObject({ name: "AbortError" });
});
