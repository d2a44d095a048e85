import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GAMES } from "./games/index.ts";
import {
  diagnosisMarkdown,
  InputError,
  openAddress,
  openReplay,
  plainText,
  playEpisode,
  writeReplay,
} from "./index.ts";
import { encodeEpisode } from "./link/codec.ts";
import { momentMarkdown } from "./report/episode/moment.ts";
import { rowOf } from "./report/rows/row.ts";
import { envelopeBytes, linkData } from "./testing/links.ts";
import { mutantsOf } from "./testing/mutations.ts";
import { SUBJECTS } from "./testing/subjects.ts";

// For a long campaign: FUZZ_RUNS=20000 FUZZ_SEED=2 npx vitest run engine/fuzz
const numRuns = Number(process.env.FUZZ_RUNS ?? 200);
const seed = Number(process.env.FUZZ_SEED ?? 1);
const timeout = 60_000 + 200 * numRuns;

const openLink = async (data) => (await openAddress(`https://example.test/#episode=${data}`)).replay;

/** Whatever opens can be explained and shared. Anything else is refused with a named error. */
async function fuzz(original, open) {
  const outcomes = new Set();
  const property = fc.asyncProperty(mutantsOf(original), async (mutant) => {
    const replay = await open(mutant).catch((error) => {
      if (!(error instanceof InputError)) throw error;
    });
    outcomes.add(replay ? "opened" : "refused");
    if (!replay) return;

    const { explainer, rules, status, ticks } = replay;
    expect(diagnosisMarkdown(replay)).toContain(rules.title);
    expect(rowOf("mutant", replay).scores).toHaveLength(4);
    if (ticks > 0) expect(explainer.turn(rules.firstTurn).map(({ seat }) => seat)).toEqual([0, 1, 2, 3]);
    const log = explainer.log().map((entry) => plainText(entry.describe()));
    expect(log).not.toContain("");
    if (status === "verified" && ticks > 0) expect(log).not.toEqual([]);
    const cursor = replay.cursor();
    cursor.seek(replay.findings.through);
    expect(momentMarkdown(replay, cursor, null)).toContain(`tick ${cursor.tick}`);
    const link = await encodeEpisode(replay, { talk: true });
    const copies = [
      await openLink(link),
      ...(replay.episode.seal ? [] : [await openReplay(await writeReplay(replay))]),
    ];
    for (const copy of copies) expect([copy.status, copy.ticks]).toEqual([status, ticks]);
  });
  await fc.assert(property, { seed, numRuns, endOnFailure: true });
  expect([...outcomes].sort()).toEqual(["opened", "refused"]);
}

describe.each(GAMES)("$id, damaged at random", ({ id }) => {
  const tinyReplay = () => playEpisode(id, { seed: 42n, settings: SUBJECTS[id].tiny });

  test("as a file", { timeout }, async () => {
    await fuzz(await writeReplay(await tinyReplay()), openReplay);
  });

  test("inside a link with a good checksum", { timeout }, async () => {
    const data = await encodeEpisode(await tinyReplay(), { talk: true });
    await fuzz(envelopeBytes(data), (mutant) => openLink(linkData(mutant)));
  });
});
