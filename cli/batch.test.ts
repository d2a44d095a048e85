import { parse } from "csv-parse/sync";
import { once } from "node:events";
import { chmodSync, copyFileSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { packTar } from "modern-tar";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { withLaterRestarts } from "../engine/games/flatland/testing/changed-rules.ts";
import { localServer } from "../engine/testing/local-server.ts";
import { ODD_PACKINGS } from "../engine/testing/packings.ts";
import { fileWithPlayer, HOSTILE } from "../engine/testing/subjects.ts";
import { useCommand } from "./testing/command.ts";

const { path, put, shell, start, run, json, jsonLines } = useCommand();
/** Enough files to be shared between threads. */
const ROUND = Array.from({ length: 40 }, (_, index) => `round/ereq_${index + 10}.replay`);

beforeAll(async () => {
  ROUND.forEach((name, index) => put(name, readFileSync(path(index % 2 ? "rail" : "city"))));
  put("round/index.json", "[]");
  put("round/.cache/junk", "junk");
  put("round/late/empty", "");
  symlinkSync(path("round"), path("round/loop"));
  put("hostile", await fileWithPlayer(HOSTILE));
});

describe("verify", () => {
  test.each([
    ["rail city", 0, /^verified +rail .*\nverified +city /],
    ["bad rail", 1, /^diverged +bad .*tick 100/],
    ["missing bad", 2, /^unreadable +missing .*no such file.*\ndiverged/],
  ])("%s exits with %i", async (files, code, out) => {
    expect(await run(`verify ${files}`)).toMatchObject({ code, out: expect.stringMatching(out) });
  });

  test("a folder gives one line a file, in order, as each file does alone", async () => {
    const [city, rail] = await jsonLines("verify city rail");
    expect(await jsonLines("verify round")).toEqual([
      ...ROUND.map((file, index) => ({ ...(index % 2 ? rail : city), file })),
      expect.objectContaining({ file: "round/late/empty", status: "unreadable", scores: null }),
    ]);
  });

  test("replays of a changed game are told what their failing ticks have in common", async () => {
    for (const seed of [1n, 2n, 3n]) put(`changed/${seed}.replay`, await withLaterRestarts(seed));
    const { code, out, err } = await run("verify changed");
    expect(code).toBe(1);
    expect(out).toMatch(/tick 34, a train is repaired \(T15\).* the file gives T15's cell as \[20,8\]/);
    expect(err).toContain("flatland: A train is repaired in all 3 failing checks, and in none of");
    expect((await run("explain changed/1.replay")).out).toContain("a train is repaired (T15)");
  });

  test.skipIf(availableParallelism() < 2)(
    "a thread that dies costs only the file that it was on",
    async () => {
      const worker = readFileSync(path("../lib/cli/worker.js"), "utf8");
      onTestFinished(() => put("../lib/cli/worker.js", worker));
      const dying = worker.replace(
        /runner\.start\(\.\.\.job\)/,
        `(job[2][0].name === "${ROUND[7]}" ? process.exit(1) : $&)`,
      );
      put("../lib/cli/worker.js", dying);
      const rows = await jsonLines(`verify ${ROUND.join(" ")}`);
      expect(rows.map(({ status }) => status)).toEqual(
        ROUND.map((_, index) => (index === 7 ? "unreadable" : "verified")),
      );
    },
  );

  test("a folder with no replays is no success", async () => {
    put("bare/index.json", "[]");
    expect(await run("verify bare")).toMatchObject({ code: 2, err: expect.stringContaining("no replays") });
  });

  test("reads standard input and URLs, and repeats no credential", async () => {
    const file = gzipSync(readFileSync(path("city")));
    const origin = await localServer((_, response) => response.end(file));
    expect(await json("verify -", { input: file })).toMatchObject({ file: "-", status: "verified" });
    expect(await json(`verify ${origin}/a?hm=hush`)).toMatchObject({
      file: `${origin}/a…`,
      status: "verified",
    });
  });

  test.each(["verify URL", "report URL --csv", "explain URL", "explain BARE", "URL", "link rail --tick URL"])(
    "`%s` repeats no query string when it fails",
    async (line) => {
      const url = `${await localServer((_, response) => response.writeHead(403).end())}/a?md5=hush`;
      const { out, err } = await run(line.replace("URL", url).replace("BARE", url.replace("http://", "")));
      expect(out + err).toContain("127.0.0.1");
      expect(out + err).not.toContain("hush");
    },
  );

  test("ends quietly when its reader goes away, with the whole run's exit code", async () => {
    const child = start("verify rail city missing --json");
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [2, null]]);
  });
});

describe("report", () => {
  test("lists the worst episode first, then players, then hot spots", async () => {
    const { code, out } = await run("report city round/late rail");
    expect(code).toBe(0);
    expect(out).toMatch(
      /^File.*\ncity .* of 31 .*\nrail .*15 of 24 .*\nround\/late\/empty .*\n\n.*is empty.*\n\nPlayer.*\nflatland, mainline[^]*Hot spot[^]*A lock-up is/,
    );
  });

  test.each([60, 80])("fits a terminal of %i columns, and gives the shared folder once", async (width) => {
    const { out } = await run(`report ${path("round")}`, { env: { COLUMNS: String(width) } });
    expect(out.split("\n").filter((line) => line.length > width)).toEqual([]);
    expect(out.split("round/")).toHaveLength(2);
    expect(out).toMatch(/^ereq_11.replay .* of 24/m);
  });

  test("says so if the player is in no episode", async () => {
    expect(await run("report rail --player ann")).toMatchObject({
      code: 2,
      err: expect.stringMatching(/"ann".*yielder/),
    });
  });

  test("reads an archive as its folder, with the index's labels, and opens a file in it", async () => {
    const index = JSON.stringify([{ local_path: "/a/b", participants: [{ position: 1, label: "flow:v2" }] }]);
    const files = {
      b: readFileSync(path("rail")),
      "index.json": Buffer.from(index),
      "results.json": Buffer.from("{}"),
    };
    for (const [name, content] of Object.entries(files)) put(`labelled/${name}`, content);
    put("packed", zipSync(files));
    const [row, ...others] = await jsonLines("report labelled --player flow:v2");
    expect([row.players[1], row.names[1], others]).toEqual(["flow:v2", "Beta", []]);
    expect(await jsonLines("report packed --player flow:v2")).toEqual([{ ...row, file: "packed/b" }]);
    expect(await json("report labelled/b --player flow:v2")).toEqual(row);
    expect(await json("explain packed/b")).toMatchObject({ scores: row.scores });
    expect(await run("export rail -o packed")).toMatchObject({
      code: 2,
      err: expect.stringContaining("--force"),
    });
  });

  test("totals by player, and counts twenty copies of an episode once", async () => {
    const { players, scores } = await json("report rail");
    const totals = await jsonLines("report round --by player");
    expect(totals.find(({ game, player }) => game === "flatland" && player === players[0])).toMatchObject({
      episodes: 1,
      meanScore: scores[0],
    });
  });

  test("fails if nothing can be read, and not if anything can", async () => {
    const codes = ["round/late", "round/late --json", "round/late rail"].map((rest) => run(`report ${rest}`));
    expect((await Promise.all(codes)).map(({ code }) => code)).toEqual([2, 2, 0]);
  });

  test("a name is never a formula or an escape sequence", async () => {
    const [row] = parse((await run("report hostile --csv")).out, { columns: true });
    expect(row).toMatchObject({
      file: "hostile",
      status: "verified",
      player0: expect.stringMatching(/^'=cmd\|<img/),
    });
    for (const format of ["", "--csv", "--csv --by player", "--json"]) {
      const { out } = await run(`report hostile ${format}`);
      expect(out).toContain("cmd|");
      expect(out.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
    }
  });
});

describe("input as users bring it", () => {
  test("a tar.gz opens in several members, or padded", async () => {
    const body = readFileSync(path("city"));
    const tar = await packTar([{ header: { name: "a.replay", size: body.length }, body }]);
    for (const name of ["gzip in several members", "gzip padded with zeros"]) {
      put("odd.tgz", ODD_PACKINGS[name](tar));
      expect(await jsonLines("verify odd.tgz"), name).toMatchObject([{ status: "verified" }]);
    }
  });

  test("an archive opens from a named pipe", async () => {
    put("piped.zip", zipSync({ a: readFileSync(path("rail")) }));
    const out = await shell("mkfifo pipe; cat piped.zip > pipe & signalbox verify pipe");
    expect(out).toMatch(/^verified +pipe\/a /);
  });

  test("an index beside an archive labels it, and a folder in it opens alone", async () => {
    const rail = readFileSync(path("rail"));
    put("beside/r.zip", zipSync({ "v1/a": rail, "v10/b": rail }));
    put(
      "beside/index.json",
      JSON.stringify([{ local_path: "a", participants: [{ position: 1, label: "flow:v2" }] }]),
    );
    expect(await jsonLines("report beside/r.zip/v1")).toMatchObject([
      { file: "beside/r.zip/v1/a", players: ["Alpha", "flow:v2", "Gamma", "Delta"] },
    ]);
    expect((await run("report beside/r.zip/v2 --by player")).err).toContain("the archive has no such file");
    expect(await json("explain beside/r.zip/v1/a --turn 2 --seat flow")).toMatchObject({ label: "flow:v2" });
  });

  test("a path or an address leads into an archive, with the labels of its index", async () => {
    const index = [{ local_path: "a b.replay", participants: [{ position: 1, label: "flow:v2" }] }];
    const zip = zipSync({
      "a b.replay": readFileSync(path("rail")),
      "index.json": Buffer.from(JSON.stringify(index)),
    });
    const origin = await localServer(({ url }, response) =>
      response.writeHead(url === "/r.zip" ? 200 : 404).end(zip),
    );
    const row = await json(`report ${origin}/r.zip`);
    expect(row).toMatchObject({ file: `${origin}/r.zip/a b.replay`, status: "verified" });
    expect(JSON.parse((await run(["report", row.file, "--json"])).out)).toEqual(row);
    const [address] = await once(start(["view", row.file, "--no-open"]).stdout, "data");
    const served = new URL(
      new URLSearchParams(String(address).split("#")[1].trim()).get("replay"),
      String(address),
    );
    expect(Buffer.from(await (await fetch(served)).arrayBuffer()).equals(readFileSync(path("rail")))).toBe(
      true,
    );
  });

  test("an archive may be larger than any replay, and a file in it that is too large fails alone", async () => {
    const [huge, body] = [Buffer.alloc(2 ** 27 + 1, 1), readFileSync(path("rail"))];
    const files = { a: body, huge, "more.log": huge.subarray(0, 2 ** 24), z: body };
    put(
      "large.tar",
      await packTar(
        Object.entries(files).map(([name, body]) => ({ header: { name, size: body.length }, body })),
      ),
    );
    expect(await jsonLines("verify large.tar")).toMatchObject([
      { status: "verified" },
      { error: expect.stringContaining("128 MiB") },
      { status: "verified" },
    ]);
  });

  test("an index that names no policies is pointed out once, and a log is no episode", async () => {
    put("newer/a.replay", readFileSync(path("rail")));
    put("newer/a.replay.log", '{"signalbox":"policy-log","version":1}');
    put("newer/index.json", '[{"local_path": "a.replay", "policy_version_ids": []}]');
    const { code, out, err } = await run("report newer newer/a.replay newer/a.replay.log --json");
    expect([code, out.match(/"status":"\w+"/g)]).toEqual([0, Array(2).fill('"status":"verified"')]);
    expect(err.match(/names no policies.*coworld replays --policy/g)).toHaveLength(1);
  });

  test("an episode's id is told how to download it", async () => {
    expect((await run("explain ereq_0a-1")).err).toContain(
      "coworld xp-request download ereq_0a-1 --include replay",
    );
  });

  test("a damaged index is named, whether its folder is given or its files are", async () => {
    put("cut/a.replay", readFileSync(path("rail")));
    put("cut/index.json", '[{"local_path": "a.replay", "partici');
    const said = expect.stringMatching(/cut.index\.json.* This index is damaged/);
    expect(await run("verify cut")).toMatchObject({ code: 2, out: said });
    expect(await run("report cut/a.replay")).toMatchObject({ code: 0, err: said });
  });

  test.runIf(process.platform === "linux")(
    "a name that is not UTF-8 opens, or is named as the cause",
    async () => {
      const latin1 = (name) => Buffer.concat([Buffer.from(path("latin/")), Buffer.from(name, "latin1")]);
      mkdirSync(latin1("été"), { recursive: true });
      for (const name of ["été/café", "xé", "xè"]) copyFileSync(path("rail"), latin1(name));
      const ambiguous = { status: "unreadable", error: expect.stringMatching(/not UTF-8.*Rename/) };
      expect(await jsonLines("verify latin")).toMatchObject([ambiguous, ambiguous, { status: "verified" }]);
    },
  );

  test.skipIf(process.platform === "win32")("a subfolder that may not be read says so", async () => {
    put("guarded/locked/rail", "");
    chmodSync(path("guarded/locked"), 0);
    onTestFinished(() => chmodSync(path("guarded/locked"), 0o700));
    const { out } = await run("verify guarded", { unprivileged: true });
    expect(out).toMatch(/guarded.locked: permission denied/);
  });

  test("a download that trickles shows how far it has come", async () => {
    const bytes = readFileSync(path("rail"));
    let [sent, finish] = [0];
    const origin = await localServer((_, response) => {
      response.writeHead(200, { "Content-Length": bytes.length });
      const timer = setInterval(() => response.write(bytes.subarray(sent, ++sent)), 200);
      finish = () => (clearInterval(timer), response.end(bytes.subarray(sent)));
    });
    const child = start(`verify ${origin}/slow.replay?token=hush`);
    const [said] = await once(child.stderr, "data");
    finish();
    expect(String(said)).toMatch(/^Downloading slow\.replay…: \d+ B of [\d,]+ k?B\n/);
    expect(await text(child.stdout)).toMatch(/^verified/);
  });
});
