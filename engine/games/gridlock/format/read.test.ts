import fc from "fast-check";
import { deflateRawSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { gridlock } from "../game.ts";
import { gridlockModule } from "../module.ts";
import { gridlockCodec as codec } from "./pack.ts";
import {
  anyPlan,
  jsonOf,
  played,
  readJson,
  readText,
  scanned,
  scripted,
  textOf,
} from "../testing/episodes.ts";

const episode = played(7, "dispatcher", { episodeTicks: 480 });
const file = textOf(codec.write(episode));
const claims = (text) => gridlockModule.claims(new TextEncoder().encode(text));

function edited(change) {
  const json = JSON.parse(file);
  change(json);
  return JSON.stringify(json);
}

const sortKeys = (_, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

describe("a file as users save it", () => {
  it.each([
    [
      "pretty-printed with CRLF and a BOM",
      `\uFEFF${JSON.stringify(JSON.parse(file), null, 2).replaceAll("\n", "\r\n")}`,
    ],
    ["with sorted keys", JSON.stringify(JSON.parse(file), sortKeys)],
    [
      "with extra keys everywhere",
      JSON.stringify(JSON.parse(file), (_, value) =>
        value?.constructor === Object ? { token: "secret", ...value } : value,
      ),
    ],
    ["with numbers as strings in its settings", edited((json) => (json.config.fleetSize = "50"))],
    [
      "without what can be worked out",
      edited((json) =>
        ["events", "tick_count", "turn_ticks", "format_version"].forEach((key) => delete json[key]),
      ),
    ],
  ])("is the same episode %s", (_, text) => {
    expect(claims(text)).toBe(true);
    expect(textOf(codec.write(readText(text))) === file).toBe(true);
  });

  it.each([
    [["results", "events"], "verified", ["21 keyframes"]],
    [["vehicles_b64"], "verified", ["21 keyframes", "the results"]],
    [["keyframes"], "unchecked", ["the results"]],
    [["keyframes", "results"], "unchecked", []],
  ])("says what was checked without %j", (keys, status, checked) => {
    const replay = scanned(readText(edited((json) => keys.forEach((key) => delete json[key]))));
    expect(replay.verification).toMatchObject({ status, checked });
    expect(replay.outcome.scores).toEqual(episode.recordedOutcome.scores);
  });

  it("keeps every digit of a large seed", () => {
    const large = played(6364136223846793005n, "beeline", { episodeTicks: 240 });
    expect(textOf(codec.write(large))).toContain('"seed":6364136223846793216,');
    expect(scanned(readJson(jsonOf(large))).status).toBe("verified");
  });

  it("takes the first release's aliases from the city", () => {
    const old = readText(file.replaceAll("Carbon", "Copper"));
    expect(old.seats.map(({ alias }) => alias)).toContain("Copper");
  });

  it("repairs a plan against the default, and starts no turn after the last plans", () => {
    const plans = [
      { turn: 0, seat: 1, dispatch: "250%", corridor: "centre", avoid: [1.9, "1"], priority: "Nearest" },
    ];
    const read = readText(edited((json) => (json.plans = plans)));
    expect(read.plans).toHaveLength(1);
    expect(read.plans[0][1]).toMatchObject({
      dispatch: 100,
      corridor: 4,
      avoid: -1,
      priority: "near",
      patience: 50,
    });
  });

  it("leaves results and index files unclaimed", () => {
    expect(claims(JSON.stringify(JSON.parse(file).results))).toBe(false);
    expect(claims(JSON.stringify({ replays: [{ game: "gridlock", keyframes: 41 }] }))).toBe(false);
  });
});

describe("bad input", () => {
  it.each([
    ["truncated", file.slice(0, 5000), /cut off/],
    ["malformed", file.replace('"seed":7', '"seed":?'), /not valid JSON/],
    ["malformed", file.replace('"seed":7', '"seed:7'), /not valid JSON near line 1, column \d+/],
    ["newer-version", edited((json) => (json.protocol = "gridlock.replay.v2")), /protocol version 2/],
    ["newer-version", edited((json) => (json.game_version = "2")), /game version 2/],
    ["other-game", edited((json) => (json.protocol = "chess.replay.v1")), /chess/],
    ["malformed", edited((json) => delete json.plans), /plans: missing/],
    [
      "malformed",
      edited((json) => (json.config.laneCells = 3)),
      /config.laneCells: expected a whole number from 4 to 64/,
    ],
    ["malformed", edited((json) => (json.vehicles_b64 = "AAAA")), /holds 3 bytes/],
    ["malformed", edited((json) => (json.city.depots[0].alias = "<b>")), /single word/],
    ["too-large", edited((json) => (json.tick_count = 1e12)), /at most 200,000/],
    ["too-large", edited((json) => (json.config.episodeTicks = 1e12)), /at most 200,000/],
  ])("is refused as %s (%#)", (code, text, message) => {
    expect(() => readText(text)).toThrow(
      expect.objectContaining({ code, message: expect.stringMatching(message) }),
    );
  });
});

describe("a tampered file", () => {
  const moveVan = (json) => {
    const bytes = Buffer.from(json.vehicles_b64, "base64");
    bytes[4 * (200 * 5 + 51) + 2] = 200;
    json.vehicles_b64 = bytes.toString("base64");
  };

  it.each([
    ["van", moveVan, { tick: 120, unit: "V51" }],
    ["digest", (json) => json.keyframes[3].d++, { tick: 72, unit: null }],
    ["jam index", (json) => json.keyframes[4].jam++, { tick: 96 }],
    ["depot", (json) => json.seat_depots.reverse(), { tick: 0 }],
    ["result", (json) => json.results.own_stall_pct[2]++, { tick: 480 }],
    ["length", (json) => (json.tick_count = 456), { tick: 456 }],
  ])("fails at the right tick for a changed %s, and still does once written", (_, change, mismatch) => {
    const tampered = readText(edited(change));
    expect(scanned(tampered).verification.mismatch).toMatchObject(mismatch);
    expect(scanned(readJson(jsonOf(tampered))).verification.mismatch).toMatchObject(mismatch);
  });

  it("shows its own frames, and is written with no events from beyond its last good keyframe", () => {
    const tampered = readText(edited(moveVan));
    const frame = gridlock.recordedFrame(tampered, 130);
    const { state } = scanned(episode).cursor().seek(120);
    expect(frame.tick).toBe(120);
    expect([frame.vans[0].lane, frame.vans[0].cell, frame.vans[51].lane]).toEqual([
      state.lane[0],
      state.cell[0],
      -1,
    ]);
    expect(jsonOf(tampered).events.filter(({ t }) => t > 96)).toMatchObject([{ type: "end" }]);
  });
});

describe("the body of a link", () => {
  const [plans] = fc.sample(fc.noBias(fc.array(anyPlan, { minLength: 80, maxLength: 80 })), {
    seed: 3,
    numRuns: 1,
  });
  const random = scripted({}, (turn, seat) => ({
    ...plans[4 * turn + seat],
    note: `note ${turn}`,
    latency_ms: turn,
  }));
  const sent = (talk) => JSON.stringify(codec.pack(random, { talk }));

  it("holds the whole episode, and leaves room for the rest of a link even when every decision is random", () => {
    expect(codec.unpack(JSON.parse(sent(true)))).toEqual(random);
    expect(deflateRawSync(sent(false)).toString("base64url").length).toBeLessThan(1500);
  });

  it("is refused when its plans do not fit", () => {
    const packed = { ...JSON.parse(sent(false)), avoid: [0] };
    expect(() => codec.unpack(packed)).toThrow(expect.objectContaining({ code: "bad-link" }));
  });
});

it("plays a file with no plans at all, on the default plan and without noise", () => {
  const replay = scanned(
    readText(edited((json) => Object.assign(json, { plans: [], keyframes: [], results: null }))),
  );
  expect(replay.status).toBe("unchecked");
  expect(Math.min(...replay.outcome.scores)).toBeGreaterThan(0);
  expect(replay.explainer.postMortem().failures).toEqual([]);
  expect(scanned(codec.unpack(codec.pack(replay.episode, { talk: false }))).outcome).toEqual(replay.outcome);
});

it.each([
  [(json) => (json.seed = "42"), "seed: expected a whole number, without quotes"],
  [(json) => (json.seed = 1e30), "seed: expected a whole number that fits 64 bits"],
  [(json) => (json.config.turnBudgetSeconds = "n/a"), "config.turnBudgetSeconds: expected a number"],
])("says what it expected of a bad value (%#)", (change, problem) => {
  expect(() => readText(edited(change))).toThrow(problem);
});
