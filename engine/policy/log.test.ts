import { range } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { playEpisode } from "../index.ts";
import { LONGEST_OUTPUT, MAX_LOG_BYTES, readPolicyLog, writePolicyLog } from "./log.ts";

const settings = { maxTicks: "96" };
const failing = { name: "mine", decide: () => "no reply" };
const play = (seed, first) =>
  playEpisode("flatland", {
    seed,
    settings,
    seats: [first, "yielder", "yielder", "yielder"],
    onTrouble() {},
  });
const replay = await play(5n, failing);

const attemptAt = (turn, rest = {}) => ({
  ...{ turn, seat: 0, attempt: 1, policy: "mine", module: "./mine.mjs", ms: 3, reply: "{}", notes: "" },
  ...{ output: "a line\n", outputCut: 0, error: null, rejected: [] },
  ...rest,
});
const attempts = range(1, 5).map((turn) => attemptAt(turn));
const written = writePolicyLog(replay, attempts);
const text = new TextDecoder().decode(written);
const read = (changed) => readPolicyLog(new TextEncoder().encode(changed), replay);

describe("a policy log", () => {
  test("comes back as it was written, in order of turn", () => {
    const odd = attemptAt(5, { output: "\u2028 \u001b[2J\r\n<b>", error: { message: "x", stack: "at y" } });
    const bytes = writePolicyLog(replay, [odd, ...attempts]);
    expect(readPolicyLog(bytes, replay)).toEqual({ attempts: [...attempts, odd], note: null });
  });

  test("reads the same after an editor or PowerShell has saved it", () => {
    const saved = `\ufeff${text.replaceAll("\n", "\r\n")}`;
    expect(read(saved)).toEqual({ attempts, note: null });
    expect(readPolicyLog(Buffer.from(saved, "utf16le"), replay)).toEqual({ attempts, note: null });
  });

  test("is not shown with another episode, even one that ends in the same state", async () => {
    const fallbacks = await play(5n, "yielder");
    expect(fallbacks.cursor().seek(96).hash).toBe(replay.cursor().seek(96).hash);
    for (const other of [fallbacks, await play(6n, failing)])
      expect(readPolicyLog(written, other)).toEqual({ attempts: [], note: expect.stringMatching(/another/) });
  });

  test("that is cut anywhere keeps its whole lines, and says so", () => {
    for (const length of range(0, text.length - 1, 7)) {
      const kept = text.slice(0, length + 1).split("\n").length - 2;
      const log = read(text.slice(0, length));
      expect(log.attempts).toEqual(attempts.slice(0, Math.max(0, kept)));
      expect(log.note).toMatch(kept < 0 ? /not shown/ : `${kept} of its 4 attempts`);
    }
  });

  test("that is huge, newer or something else says which", () => {
    expect(readPolicyLog(new Uint8Array(MAX_LOG_BYTES + 1), replay).note).toMatch("64 MiB");
    expect(read(text.replace('"version":1', '"version":2')).note).toMatch("newer");
    expect(read("npm warn deprecated\n").note).toMatch("not a log that Signalbox wrote");
  });

  test("keeps whole lines of a long output, and counts the rest", () => {
    const output = "0123456789\n".repeat(LONGEST_OUTPUT);
    const bytes = writePolicyLog(replay, [attemptAt(1, { output, outputCut: 5 })]);
    const [kept] = readPolicyLog(bytes, replay).attempts;
    expect(kept.output).toBe("0123456789\n".repeat(Math.floor(LONGEST_OUTPUT / 11)));
    expect(kept.output.length + kept.outputCut).toBe(output.length + 5);
  });
});
