import {
  chmodSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test, vi } from "vitest";
import { lineUpOf, lineUpOfPlay, lineUpOfWhatIf } from "../../engine/actions/line-up.ts";
import { playEpisode, whatIf, writeReplay } from "../../engine/index.ts";
import { writePolicyLog } from "../../engine/policy/log.ts";
import { frozenBytes } from "../../engine/testing/corpus.ts";
import { checkOutput, saveOutput } from "./output.ts";

const folder = mkdtempSync(join(tmpdir(), "signalbox-"));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;
function fileOf(data) {
  const path = join(folder, String(files++));
  writeFileSync(path, data);
  return path;
}

const mine = { name: "mine", decide: () => ({}) };
const RAIL = { settings: { maxTicks: "48" } };
const playing = (game, options) => ({
  make: (seed) => playEpisode(game, { ...options, seed }),
  lineUp: () => lineUpOfPlay(game, [1n], options),
});
const parent = await playEpisode("flatland", { ...RAIL, seed: 1n });
const trying = (edits, options = {}) => ({
  make: () => whatIf(parent, edits, options),
  lineUp: () => lineUpOfWhatIf(parent, options),
});
const MAKERS = {
  baselines: playing("flatland", RAIL),
  "my policy": playing("flatland", { ...RAIL, seats: [mine, "yielder", "yielder", "yielder"] }),
  "another seat": playing("flatland", { ...RAIL, seats: ["yielder", mine, "yielder", "yielder"] }),
  "another baseline": playing("flatland", { ...RAIL, seats: ["timetable", "yielder", "yielder", "yielder"] }),
  "another game": playing("gridlock", { settings: { episodeTicks: "240", fleetSize: "5" } }),
  edits: trying(["1-:Alpha=timetable", "2:T07=hold"]),
  "my what-if": trying([], { policies: [["2:Beta", mine]] }),
};

test.each(Object.keys(MAKERS))("the episode of %s gives way only to another go at the same", async (name) => {
  const path = fileOf(await writeReplay(await MAKERS[name].make(2n)));
  const allowed = [];
  for (const [other, { lineUp }] of Object.entries({ ...MAKERS, page: { lineUp: () => "page" } })) {
    const output = { path, content: await lineUp() };
    await checkOutput(output).then(
      () => allowed.push(other),
      (error) => expect(error.message).toContain("--force"),
    );
    await checkOutput({ ...output, force: true });
  }
  expect(allowed).toEqual([name]);
});

const content = lineUpOf(parent.episode);
const bytes = await writeReplay(parent);
const recording = await writeReplay({ episode: { ...parent.episode, madeBy: "game" } });

test.each([
  ["a recording", recording],
  ["a compressed recording", gzipSync(recording)],
  ["a cut-off replay", bytes.subarray(0, 20)],
  ["a replay with no mark", frozenBytes("played-rail")],
  ["a page", '<script id="signalbox-replay">{}</script>'],
  ["any other file", "export default () => ({});"],
])("%s is kept", async (_, data) => {
  const path = fileOf(data);
  await expect(saveOutput({ path, content }, bytes)).rejects.toThrow("--force");
  expect(readFileSync(path).equals(Buffer.from(data))).toBe(true);
});

test("an empty file is replaced, and a read-only one is not", async () => {
  const path = fileOf("");
  await saveOutput({ path, content }, bytes);
  chmodSync(path, 0o444);
  await expect(saveOutput({ path, content }, bytes)).rejects.toThrow("read-only");
});

test("a link to a file that is not there yet is followed", async () => {
  symlinkSync("later", join(folder, "link"));
  await saveOutput({ path: join(folder, "link"), content }, bytes);
  expect(readFileSync(join(folder, "later")).equals(bytes)).toBe(true);
});

test("a policy log is replaced with its replay, and does not outlive it", async () => {
  const path = fileOf("");
  const other = writePolicyLog(await MAKERS.baselines.make(2n), []);
  for (const log of [writePolicyLog(parent, []), other]) await saveOutput({ path, content }, bytes, log);
  expect(readFileSync(`${path}.log`).equals(other)).toBe(true);
  await saveOutput({ path, content }, bytes);
  expect(existsSync(`${path}.log`)).toBe(false);
});

test.each(["", "my notes"])("a file of the log's name that holds %j is left alone", async (text) => {
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const path = fileOf("");
  writeFileSync(`${path}.log`, text);
  for (const log of [writePolicyLog(parent, []), undefined])
    await saveOutput({ path, content, force: true }, bytes, log);
  expect(stderr.mock.calls).toEqual([[expect.stringContaining("the policy log is not kept")]]);
  stderr.mockRestore();
  expect(readFileSync(`${path}.log`, "utf8")).toBe(text);
});
