import { serialize } from "node:v8";
import { deflateRawSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { flatland } from "../game.ts";
import { flatlandCodec as codec } from "./pack.ts";
import { playEpisode } from "../../../actions/play.ts";
import { certification, open, randomEpisode, record } from "../testing/episodes.ts";
import { ByteWriter, toUtf8 } from "./bytes.ts";
import { bodyOf } from "./directive.ts";

const header = (config, { format = 1, game = "flatland", version = "1" } = {}) =>
  new ByteWriter().raw(toUtf8("COWLDFLT")).u16(format).text(game).text(version).text(config);
const finish = (writer) => writer.u8(0).finish();
const readConfig = (config) => flatland.read(finish(header(config))).config;
const chat = (writer, json) => writer.u8(4).text(JSON.stringify(json));
const finalHash = (episode) => open(episode).cursor().seek(Infinity).hash;
const repacked = (episode) => codec.unpack(JSON.parse(JSON.stringify(codec.pack(episode, { talk: false }))));

function orders(writer, turn, ...entries) {
  writer.u8(3).u16(turn).u8(9).u8(entries.length);
  for (const [train, verb, arg] of entries) writer.u8(train).u8(verb).text(arg);
  return writer;
}

function codeOf(action) {
  try {
    action();
  } catch (error) {
    return error.code ?? error;
  }
}

const recorded = certification();

describe("the config", () => {
  test.each([
    ['{"seed":9007199254740993123}', 9007199254740993123n],
    ['{ "players": [{"name": "\\"seed\\":7"}], "seed" : 5 }', 5n],
    ['{"seed":9223372036854775808}', 1n],
    ['{"seed":"42"}', 1n],
    ['{"seed":4.0}', 0n],
    ["{}", 1n],
  ])("%s has its seed", (config, seed) => expect(readConfig(config).seed).toBe(seed));

  test("settings are read as leniently as the game reads them", () => {
    expect(readConfig('{"maxTicks":"600","turnTicks":7.9,"jamTicks":[3]}')).toMatchObject({
      maxTicks: 600,
      turnTicks: 7,
      jamTicks: 12,
    });
  });

  test("a pre-release file gets its pool from its network", () => {
    expect(flatland.read(finish(header('{"seed":4,"network":"branch_b"}'))).map).toBe("branch_b");
  });
});

test.each([
  ["newer-version", header("{}", { format: 2 })],
  ["newer-version", header("{}", { version: "2" })],
  ["other-game", header("{}", { game: "chess" })],
  ["malformed", header("[")],
  ["malformed", header('{"trainsPerSeat":7}')],
  ["malformed", header('{"networkPool":"constructor"}')],
  ["malformed", header("{}").u8(7)],
  ["malformed", orders(header("{}"), 1, [0, 4, ""])],
  ["malformed", header("{}").u8(6).u16(5).u8(1)],
  ["truncated", header("{}").u8(4).i32(-1)],
  ["too-large", header('{"maxTicks":1e12}')],
  ["too-large", header('{"maxTicks":60000,"turnTicks":1}')],
  ["too-large", orders(header("{}"), 1, [0, 3, "x".repeat(65)])],
])("a bad file is refused as %s (%#)", (code, writer) => {
  expect(codeOf(() => flatland.read(finish(writer)))).toBe(code);
});

test("a file cut off anywhere is truncated", () => {
  const bytes = codec.write(recorded);
  const lengths = [9, 20, 300, 600, 5000, bytes.length - 1];
  expect(new Set(lengths.map((length) => codeOf(() => flatland.read(bytes.subarray(0, length)))))).toEqual(
    new Set(["truncated"]),
  );
});

test("seed 42 comes to the size that the game's makers report, less its four tokens", () => {
  expect(codec.write({ ...recorded, madeBy: "game" }).length).toBe(419_156 - 4 * "token-0".length);
});

test("a token is kept nowhere, wherever it turns up", () => {
  const token = 's3cr"et-TOKEN';
  const writer = header(JSON.stringify({ players: [{ name: token }], extra: token }));
  writer.u8(1).u8(0).text(`I am ${token}`).text(token);
  chat(writer, { k: "register", slot: 0, policy: token, kind: "llm" });
  for (let turn = 1; turn <= 20; turn++) {
    const head = { k: "directive", turn, slot: 0, alias: "Alpha", source: "llm" };
    chat(
      writer,
      turn % 2
        ? { ...head, say: `${"x".repeat(turn)} ${token}` }
        : { ...head, pad: "x".repeat(turn), key: token },
    );
  }
  chat(writer, { k: "fallback", turn: 1, slot: 0, cause: "timeout", detail: `Bearer ${token}` });
  const episode = flatland.read(finish(writer));

  expect(episode.seats[0].name).toBe("I am [token]");
  expect(bodyOf(episode.directives[0]).say).toBe("x [token]");
  const kept = [serialize(episode), episode.directives[0].json.buffer, codec.write(episode)];
  for (const bytes of kept) expect(Buffer.from(bytes).includes("TOKEN")).toBe(false);
});

describe("hand-made orders", () => {
  const writer = header('{"seed":42}');
  orders(writer, 2, [5, 3, "J4"], [16, 2, "B"], [200, 1, ""], [1, 3, "nöwhere"], [6, 0, "x"]);
  orders(writer, 5, [5, 0, ""], [5, 3, "J4"], [1, 0, ""]);
  const episode = flatland.read(finish(writer));

  test("play unchecked, with unknown trains skipped and bad arguments stopping theirs", () => {
    const replay = open(episode);
    expect(replay.verification).toMatchObject({ status: "unchecked", checked: [] });
    expect(flatland.reasons(replay.cursor().seek(40))[1].reason).toBe("noRoute");
  });

  test("survive a link and a fresh recording", () => {
    expect(finalHash(repacked(episode))).toBe(finalHash(episode));
    const rewritten = flatland.read(codec.write(record(episode)));
    expect([open(rewritten).status, finalHash(rewritten)]).toEqual(["verified", finalHash(episode)]);
  });
});

describe("checks", () => {
  const tampered = (change) => {
    const episode = structuredClone(recorded);
    change(episode);
    return open(flatland.read(codec.write(episode)));
  };

  test("a wrong hash is reported at its tick, and the file's own views take over", () => {
    const replay = tampered(({ hashes }) => hashes[2 * 100]++);
    expect(replay.verification).toMatchObject({
      status: "diverged",
      checkedThrough: 99,
      mismatch: { tick: 100 },
    });
    const frame = flatland.recordedFrame(replay.episode, 140);
    const world = open(recorded).cursor().seek(128);
    expect(frame.tick).toBe(128);
    expect(frame.trains.map(({ cell }) => cell)).toEqual([...world.state.cell].filter((cell) => cell >= 0));
    expect(frame.scoreboard).toEqual(flatland.scoreboard(world));
  });

  test("wrong results are reported by name", () => {
    expect(tampered(({ results }) => results.jamTicks++).verification.mismatch.message).toContain(
      "ticks of jam",
    );
  });

  test("hashes past our ending are a mismatch", () => {
    expect(tampered(({ config }) => (config.maxTicks = 400)).verification.mismatch.tick).toBe(401);
  });

  test("results alone are checked, and do not make a file verified", () => {
    const { verification } = tampered((episode) => (episode.hashes = new Int32Array(0)));
    expect(verification).toMatchObject({ status: "unchecked", checked: ["the results"] });
  });
});

test("an episode of wholly random orders packs into well under a link's length", () => {
  const episode = randomEpisode({ seed: 2n ** 62n }, 1);
  const packed = JSON.stringify(codec.pack(episode, { talk: false }));
  expect(deflateRawSync(packed).toString("base64url").length).toBeLessThan(1400);
  expect(finalHash(repacked(episode))).toBe(finalHash(episode));
});

test.each([
  null,
  {},
  { orders: ["?"] },
  { orders: ["!".repeat(24)] },
  { seed: "9".repeat(19) },
  { settings: { turnTicks: 0 } },
])("a damaged link is refused (%j)", (damage) => {
  const packed =
    damage && Object.keys(damage).length > 0
      ? { ...codec.pack(recorded, { talk: false }), ...damage }
      : damage;
  expect(codeOf(() => codec.unpack(packed))).toBe("bad-link");
});

test.each([
  { seats: ["yielder", "yielder"] },
  { settings: { speed: "2" } },
  { settings: { maxTicks: "x" } },
  { seed: -1n },
])("play refuses a bad option (%#)", (options) =>
  expect(playEpisode("flatland", { seed: 1n, ...options })).rejects.toMatchObject({ code: "bad-setting" }),
);
