import { hash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { GAMES } from "../games/index.ts";
import { openAddress, openReplay } from "../open.ts";
import { replayOf } from "../core/replay.ts";
import { corpusBytes, corpusNames } from "../testing/corpus.ts";
import { editEnvelope, linkData } from "../testing/links.ts";
import {
  editJson,
  fileWithPlayer,
  hashesOf,
  HOSTILE,
  shortFile,
  shortReplay,
  tamperedFile,
} from "../testing/subjects.ts";
import { decodeEpisode, encodeEpisode } from "./codec.ts";
import { readEmbedded } from "./embedded.ts";
import { episodeLink, SAFE_LINK_LENGTH } from "./link.ts";
import { exportPage } from "./page.ts";

const BASE = "https://example.github.io/signalbox/";
const NO_VIEW = new URLSearchParams();
const dataOf = async (game) => encodeEpisode(await shortReplay(game), { talk: false });

describe.each(GAMES)("a $id link", ({ id }) => {
  test("puts the view first, and replaces any episode that the base or the view named", async () => {
    const view = new URLSearchParams("replay=old&t=12&edit=a&edit=b");
    const { url } = await episodeLink(await shortReplay(id), `${BASE}?replay=old#t=1`, view, "never");
    expect(url).toBe(`${BASE}#t=12&edit=a&edit=b&episode=${await dataOf(id)}`);
  });

  test("needs only a replay and a viewer's address", async () => {
    const replay = await shortReplay(id);
    expect(await episodeLink(replay, BASE)).toEqual(await episodeLink(replay, BASE, NO_VIEW, "if-it-fits"));
  });

  test("is refused wherever it is cut", async () => {
    const data = await dataOf(id);
    for (let length = 0; length < data.length; length++) {
      await expect(decodeEpisode(data.slice(0, length))).rejects.toThrow(/cut short/);
    }
  });

  test("is refused, or still the same episode, whichever character is changed", async () => {
    const data = await dataOf(id);
    const { episode } = await decodeEpisode(data);
    for (let at = 0; at < data.length; at++) {
      const changed = data.slice(0, at) + (data[at] === "A" ? "B" : "A") + data.slice(at + 1);
      await decodeEpisode(changed).then(
        (decoded) => expect(decoded.episode).toEqual(episode),
        (error) => expect(error.code).toBe("bad-link"),
      );
    }
  });

  test("survives punctuation after it and line breaks in it", async () => {
    const data = await dataOf(id);
    const mangled = [...".,)>!_-*…", ").", "|this moment>"].map((end) => data + end);
    for (const text of [...mangled, data.replace(/.{70}/g, "$&\r\n ")]) {
      expect((await openAddress(`${BASE}#episode=${text}`)).replay.status).toBe("verified");
    }
  });

  test("is refused if it does not replay to its seal", async () => {
    const data = editEnvelope(await dataOf(id), ({ seal }) => void seal[0]--);
    await expect(openAddress(`${BASE}#episode=${data}`)).rejects.toThrow(/not the episode that was shared/);
  });

  test.for(corpusNames(id))("holds %s, within the safe length if that is the default", async (name) => {
    const replay = await openReplay(corpusBytes(id, name));
    const { url } = await episodeLink(replay, BASE, new URLSearchParams("t=100&unit=T01"), "if-it-fits");
    const shared = (await openAddress(url)).replay;
    expect([shared.status, shared.ticks, shared.outcome]).toEqual([
      replay.status,
      replay.ticks,
      replay.outcome,
    ]);
    if (replay.ticks / replay.episode.turnTicks <= 31)
      expect(url.length).toBeLessThanOrEqual(SAFE_LINK_LENGTH);
  });
});

test("talk goes in when it fits or is asked for", async () => {
  const quiet = await shortReplay("gridlock");
  const chatty = await openReplay(
    editJson(await shortFile("gridlock"), ({ plans }) => {
      for (const [at, plan] of plans.entries())
        plan.note = hash("sha512", `a${at}`, "base64") + hash("sha256", `b${at}`, "base64");
    }),
  );
  const talkIn = async (replay, choice) => (await episodeLink(replay, BASE, NO_VIEW, choice)).talk;
  expect([await talkIn(quiet, "if-it-fits"), await talkIn(quiet, "never")]).toEqual([true, false]);
  expect([await talkIn(chatty, "if-it-fits"), await talkIn(chatty, "always")]).toEqual([false, true]);

  const { replay } = await openAddress((await episodeLink(chatty, BASE, NO_VIEW, "always")).url);
  expect(replay.explainer.turn(0)[0].notes).toBe(chatty.explainer.turn(0)[0].notes);
});

test("a newer, a foreign and an oversized link are each named", async () => {
  const data = await dataOf("gridlock");
  const foreign = editEnvelope(data, (envelope) => (envelope.game = "harbour"));
  const oversized = linkData(Buffer.alloc(2 ** 25));
  await expect(decodeEpisode(`2${data.slice(1)}`)).rejects.toMatchObject({ code: "newer-version" });
  await expect(decodeEpisode(foreign)).rejects.toMatchObject({ code: "other-game" });
  await expect(decodeEpisode(oversized)).rejects.toMatchObject({ code: "too-large" });
});

describe("an exported page", () => {
  const [before, after] = [
    '<p>$&</p><script id="signalbox-replay" type="application/json">',
    "</script><p></p>",
  ];

  async function throughPage(replay, view = NO_VIEW) {
    const page = await exportPage(`${before}null${after}`, replay, view);
    const json = page.slice(before.length, -after.length);
    expect(page).toBe(before + json + after);
    expect(json).not.toMatch(/[<>]|[^ -~]/);
    const { game, episode, params } = await readEmbedded(json);
    return { replay: replayOf(game, episode), params };
  }

  test.each(GAMES)("keeps a $id episode's checks, from a file or a link", async ({ id }) => {
    const { replay: shared } = await openAddress(`${BASE}#episode=${await dataOf(id)}`);
    for (const source of [await shortReplay(id), await openReplay(await tamperedFile(id)), shared]) {
      const { replay } = await throughPage(source);
      expect(replay.verification).toEqual(source.verification);
      expect(hashesOf(replay)).toEqual(hashesOf(source));
    }
  });

  test("keeps its view as text", async () => {
    const view = new URLSearchParams({ t: "7", unit: `</script>${HOSTILE}` });
    const { params } = await throughPage(await shortReplay("gridlock"), view);
    expect([...params]).toEqual([...view]);
  });

  test("may be empty, but not damaged", async () => {
    expect(await readEmbedded("null")).toBeNull();
    for (const json of ['{"version":1,"vi', '{"version":1,"view":"","replay":"H"}']) {
      await expect(readEmbedded(json)).rejects.toMatchObject({ code: "malformed" });
    }
  });
});

test("a link is trusted no further than its file, even where no check passed", async () => {
  const file = editJson(await shortFile("gridlock"), (json) => {
    Object.assign(json, { keyframes: [], vehicles_b64: "" });
    json.results.delivered[0]++;
  });
  const replay = await openReplay(file);
  const { replay: received } = await openAddress((await episodeLink(replay, BASE, NO_VIEW, "never")).url);
  for (const { status, trustedThrough } of [replay, received]) {
    expect([status, trustedThrough]).toEqual(["diverged", -1]);
  }
});

test("a comparison that is linked again keeps both names, and its talk goes from both sides or neither", async () => {
  const { rules, episode } = await openReplay(await fileWithPlayer("ada"));
  const dataNamed = (name) => encodeEpisode(replayOf(rules, episode, { name }), { named: true });
  const { replay, params } = await openAddress(
    `${BASE}#versus-episode=${await dataNamed("new.replay")}&episode=${await dataNamed("old.replay")}`,
  );
  for (const [talk, say] of [
    ["always", "ada"],
    ["never", ""],
  ]) {
    const shared = new URLSearchParams((await episodeLink(replay, BASE, params, talk)).url.split("#")[1]);
    const sides = await Promise.all(
      ["episode", "versus-episode"].map((key) => decodeEpisode(shared.get(key))),
    );
    expect(sides.map(({ name, episode }) => [name, episode.plans[0][0].say])).toEqual([
      ["old.replay", say],
      ["new.replay", say],
    ]);
  }
});
