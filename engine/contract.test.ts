import { sum } from "es-toolkit";
import fc from "fast-check";
import { gunzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { GAMES } from "./games/index.ts";
import {
  diagnosisMarkdown,
  findFixes,
  formatEdit,
  measureEffect,
  openReplay,
  playEpisode,
  summarise,
  whatIf,
  writeReplay,
} from "./index.ts";
import { decodeEpisode, encodeEpisode } from "./link/codec.ts";
import { exportPage } from "./link/page.ts";
import { replayOf } from "./core/replay.ts";
import { envelopeBytes } from "./testing/links.ts";
import { hashesOf, shortReplay, SUBJECTS, tamperedFile, TOKEN } from "./testing/subjects.ts";

const throughLink = async (replay, talk = true) => {
  const { game, episode } = await decodeEpisode(await encodeEpisode(replay, { talk }));
  return replayOf(game, episode);
};

describe.each(GAMES)("$id", (gameModule) => {
  const subject = SUBJECTS[gameModule.id];
  let replay, file;

  beforeAll(async () => {
    replay = await shortReplay(gameModule.id);
    file = await writeReplay(replay);
  });

  test("only this game claims its files", () => {
    expect(GAMES.filter((game) => game.claims(file))).toEqual([gameModule]);
  });

  test("seeking in any order gives the state that playing straight through does", () => {
    const straight = replay.rules.simulate(replay.episode);
    const states = [];
    for (straight.settle(); ; straight.settle()) {
      states.push({ hash: straight.hash, bytes: Buffer.from(straight.save()) });
      if (straight.ended) break;
      straight.step();
    }
    expect(states).toHaveLength(replay.ticks + 1);

    const cursor = replay.cursor();
    fc.assert(
      fc.property(fc.nat(replay.ticks), (tick) => {
        const bytes = cursor.seek(tick).save();
        expect([cursor.tick, cursor.hash, states[tick].bytes.equals(bytes)]).toEqual([
          tick,
          states[tick].hash,
          true,
        ]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("a step forward and a step back restore the hash, at every tick", () => {
    const cursor = replay.cursor();
    for (let tick = 0; tick < replay.ticks; tick++) {
      const { hash } = cursor.seek(tick);
      expect(cursor.seek(tick + 1).hash).not.toBe(hash);
      expect(cursor.seek(tick).hash).toBe(hash);
    }
  });

  test("a seek outside the episode stops at its nearest end, and cursors are independent", () => {
    const [first, second] = [replay.cursor(), replay.cursor()];
    first.seek(Infinity);
    second.seek(-5);
    expect([first.tick, second.tick]).toEqual([replay.ticks, 0]);
  });

  test("a written file reads back as the same episode", async () => {
    const reread = await openReplay(file);
    expect(reread.status).toBe("verified");
    expect(hashesOf(reread)).toEqual(hashesOf(replay));
    expect(reread.episode).toMatchObject({
      seed: 42n,
      seats: replay.episode.seats,
      recordedOutcome: replay.outcome,
    });
    expect(Buffer.compare(await writeReplay(reread), file)).toBe(0);
  });

  test("an episode and its findings cross to a worker and back", () => {
    const clone = replayOf(replay.rules, structuredClone(replay.episode));
    expect(clone.status).toBe("verified");
    expect(structuredClone(clone.findings)).toEqual(replay.findings);
  });

  test("the largest seed survives a file and a link", async () => {
    // Gridlock rounds its seed to a double, so this is the largest that both games keep.
    const seed = 2n ** 63n - 1024n;
    const reread = await openReplay(
      await writeReplay(await playEpisode(gameModule.id, { ...subject.short, seed })),
    );
    expect([reread.episode.seed, reread.status]).toEqual([seed, "verified"]);
    expect((await throughLink(reread)).episode.seed).toBe(seed);
  });

  test("the ledger adds up, in causes that the game declares", () => {
    const declared = replay.rules.causes.map(({ id }) => id);
    expect(replay.ledger.length).toBeGreaterThan(0);
    for (const { causes, total } of replay.ledger) {
      expect(sum(Object.values(causes))).toBe(total);
      expect(declared).toEqual(expect.arrayContaining(Object.keys(causes)));
    }
  });

  describe("with a tampered check", () => {
    const expectDiverged = (diverged) => {
      expect(diverged.status).toBe("diverged");
      expect(diverged.verification.mismatch.tick).toBe(subject.tamperedTick);
      expect(diverged.findings.through).toBe(subject.lastGoodTick);
      expect([diverged.ticks, diverged.result]).toEqual([replay.ticks, replay.outcome]);
      const cursor = diverged.cursor();
      cursor.seek(subject.lastGoodTick);
      expect(cursor.trusted).toBe(true);
      cursor.seek(subject.lastGoodTick + 1);
      expect(cursor.trusted).toBe(false);
    };
    const open = async () => openReplay(await tamperedFile(gameModule.id));

    test("the mismatch is reported at its tick, and nothing later is trusted", async () => {
      expectDiverged(await open());
      expect(diagnosisMarkdown(await open())).toContain(`Diverged at tick ${subject.tamperedTick}.`);
    });

    test("neither a file nor a link clears it", async () => {
      expectDiverged(await openReplay(await writeReplay(await open())));
      expectDiverged(await throughLink(await open()));
      await expect(writeReplay(await throughLink(await open()))).rejects.toMatchObject({ code: "bad-link" });
    });

    test("nothing forks from beyond it", async () => {
      const lateEdit = subject.edit.replace(
        /^\d+/,
        String(Math.floor(replay.ticks / replay.episode.turnTicks)),
      );
      await expect(whatIf(await open(), [lateEdit])).rejects.toMatchObject({ name: "InputError" });
    });
  });

  test("an unedited fork equals its parent at every tick", async () => {
    expect(hashesOf(await whatIf(replay, []))).toEqual(hashesOf(replay));
  });

  test("scripted seats decide as they did while the worlds agree, and react once they part", async () => {
    const busy = await playEpisode(gameModule.id, subject.busy);
    const unchanged = `${busy.rules.firstTurn}:${busy.episode.seats[0].alias}=recorded`;
    expect(hashesOf(await whatIf(busy, [unchanged], { redecide: true }))).toEqual(hashesOf(busy));
    const [kept, reacting] = await Promise.all(
      [false, true].map((redecide) => whatIf(busy, [subject.edit], { redecide })),
    );
    expect(hashesOf(reacting)).not.toEqual(hashesOf(kept));
  });

  test("a saved what-if verifies and keeps its mark, and the recording is unchanged", async () => {
    const fork = await whatIf(replay, [subject.edit]);
    expect(hashesOf(fork)).not.toEqual(hashesOf(replay));
    for (const copy of [await openReplay(await writeReplay(fork)), await throughLink(fork)]) {
      expect([copy.status, copy.episode.whatIf]).toEqual(["verified", [subject.edit]]);
      expect(hashesOf(copy)).toEqual(hashesOf(fork));
    }
    expect(Buffer.compare(await writeReplay(replay), file)).toBe(0);
  });

  test.each([false, true])("a link holds the same episode, and forks alike (talk %s)", async (talk) => {
    const shared = await throughLink(replay, talk);
    expect([shared.status, shared.outcome, shared.ledger]).toEqual([
      "verified",
      replay.outcome,
      replay.ledger,
    ]);
    expect(shared.episode.seats).toEqual(replay.episode.seats);
    expect((await openReplay(await writeReplay(shared))).verification).toEqual(replay.verification);
    expect(hashesOf(shared)).toEqual(hashesOf(replay));
    expect(hashesOf(await whatIf(shared, [subject.edit]))).toEqual(
      hashesOf(await whatIf(replay, [subject.edit])),
    );
  });

  test("the best fix for a seat has the scores that it claims", async () => {
    const spoilt = await whatIf(replay, [subject.edit]);
    const [{ edits, scores }] = await findFixes(spoilt, { seat: subject.editedSeat });
    expect(scores[subject.editedSeat]).toBeGreaterThan(spoilt.outcome.scores[subject.editedSeat]);
    expect((await whatIf(spoilt, edits.map(formatEdit))).outcome.scores).toEqual(scores);
  });

  test("only a game with noise measures an edit's effect", async () => {
    const effects = await measureEffect(replay, [subject.edit]);
    expect(effects?.[subject.editedSeat].high < 0).toBe(subject.noisy);
  });

  test("no join token reaches a file, a link, an export or a report", async () => {
    const secret = subject.addToken(file, replay.episode.seats[0].name);
    expect(secret.includes(TOKEN)).toBe(true);
    const opened = await openReplay(secret);
    expect(opened.status).toBe("verified");

    const link = await encodeEpisode(opened, { talk: true });
    const page = await exportPage(
      '<script id="signalbox-replay">null</script>',
      opened,
      new URLSearchParams(),
    );
    const outputs = [
      await writeReplay(opened),
      await writeReplay(await whatIf(opened, [subject.edit])),
      envelopeBytes(link),
      gunzipSync(Buffer.from(/"replay":"(.*?)"/.exec(page)[1], "base64")),
      diagnosisMarkdown(opened),
      JSON.stringify(await summarise("file", secret)),
      JSON.stringify(opened.explainer.turn(opened.rules.firstTurn)),
    ];
    expect(outputs.map((output) => Buffer.from(output).includes(TOKEN))).toEqual(outputs.map(() => false));
  });
});
