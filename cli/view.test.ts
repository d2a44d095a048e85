import { once } from "node:events";
import { readFileSync, truncateSync } from "node:fs";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { localServer } from "../engine/testing/local-server.ts";
import { MAX_LOG_BYTES } from "../engine/policy/log.ts";
import { useCommand } from "./testing/command.ts";

const { path, put, start, run } = useCommand();

async function view(inputs) {
  const [line] = await once(createInterface(start(`view ${inputs} --port 0 --no-open`).stdout), "line");
  const { hostname, port, hash } = new URL(line);
  // Unlike fetch, this sends any path and Host as they are.
  const get = async (url, options) => {
    const [response] = await once(request({ hostname, port, path: `/${url}`, ...options }).end(), "response");
    return { status: response.statusCode, body: await buffer(response) };
  };
  return { hostname, get, params: new URLSearchParams(hash.slice(1)) };
}

const holds = ({ body }, name) => body.equals(readFileSync(path(name)));

test("with no file, serves the start page on loopback", async () => {
  const { hostname, get, params } = await view("");
  expect([hostname, params.size, String((await get("")).body)]).toEqual(["127.0.0.1", 0, "the viewer"]);
});

test("serves the file named and no other, to its own host only", async () => {
  const { get, params } = await view("rail");
  const url = params.get("replay");
  expect(holds(await get(url), "rail")).toBe(true);
  for (const other of [
    "city",
    "files/0/city",
    "files/0/../../../work/city",
    "../work/city",
    "%2e%2e/work/city",
    "%00",
    "%",
  ]) {
    expect((await get(other)).status, other).toBe(404);
  }
  expect((await get(url, { headers: { Host: "localhost.example.test" } })).status).toBe(403);
  expect((await get(url, { method: "DELETE" })).status).toBe(405);
  expect((await get("index.html", { headers: { Range: "bytes=5-1" } })).status).toBe(200);
});

test("lists a folder and further files as a batch", async () => {
  put("round/a b#ü%.replay", readFileSync(path("city")));
  put("round/index.json", "[]");
  const { get, params } = await view("round rail");
  const batch = JSON.parse((await get(params.get("batch"))).body);
  expect(batch.map(({ name }) => name)).toEqual(["round/a b#ü%.replay", "rail"]);
  for (const { name, url } of batch) expect(holds(await get(url), name)).toBe(true);
});

test("serves enough of a huge log in a folder for the page to say that it is huge", async () => {
  put("huge/one", readFileSync(path("rail")));
  put("huge/one.log", '{"signalbox":"policy-log","version":1}\n');
  truncateSync(path("huge/one.log"), 2 ** 31);
  const { get, params } = await view("huge");
  const [{ url }] = JSON.parse((await get(params.get("batch"))).body);
  expect((await get(`${url}.log`)).body.length).toBe(MAX_LOG_BYTES + 1);
});

test("fetches a URL itself, and keeps a link's view", async () => {
  const origin = await localServer((_, response) => response.end(readFileSync(path("city"))));
  const { get, params } = await view(`${origin}/#t=9&replay=city`);
  expect([params.get("t"), holds(await get(params.get("replay")), "city")]).toEqual(["9", true]);
});

test("opens at a decision, and serves the log that lies beside a replay", async () => {
  put("logged/one.gz", readFileSync(path("rail")));
  put("logged/one.log", "its log");
  const { get, params } = await view("logged/one.gz --turn 3 --seat gamma");
  expect(Object.fromEntries(params)).toMatchObject({ t: "32", panel: "turn", "turn-seat": "2" });
  expect(holds(await get(`${params.get("replay")}.log`), "logged/one.log")).toBe(true);
  expect((await run("view rail --turn 99 --no-open")).err).toContain("There is no turn 99");
});

test("names a missing file and a port that is taken", async () => {
  const { port } = new URL(await localServer(() => {}));
  expect(await run("view missing --port 0 --no-open")).toMatchObject({
    code: 2,
    err: expect.stringContaining("no such file"),
  });
  expect(await run(`view --port ${port} --no-open`)).toMatchObject({
    code: 2,
    err: expect.stringContaining("in use"),
  });
});

test("refuses to show a what-if and a second replay at once", async () => {
  expect(await run("view rail --edit 2:T01=hold --versus rail --port 0 --no-open")).toMatchObject({
    code: 2,
    err: expect.stringMatching(/--versus.*--edit/),
  });
});
