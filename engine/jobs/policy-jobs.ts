import { playEpisode, whatIf, whatPoliciesLack } from "../actions/play.ts";
import { writeReplay } from "../actions/write.ts";
import type { Replay } from "../core/replay.ts";
import { bytesOf, type BatchFile } from "../input/batch.ts";
import { checkReplay } from "../input/read.ts";
import type { PolicyOptions } from "../policy/contract.ts";
import { inheritedAttempts } from "../policy/inheritance.ts";
import { loadPolicyLog, outlinesOf, policyLogFile, type Attempt, type Outline } from "../policy/log.ts";
import { playedOf } from "../report/rows/played.ts";
import { lineUpOfTrial, tryChange, type Trial } from "../report/paired/trial.ts";
import { openFile, replayOrRow, type Platform } from "./platform.ts";

export interface WhatIfSettings {
  player: string;
  edits: string[];
  policies: string[];
  timeout?: number;
  reuse?: boolean;
  redecide: boolean;
  /** Whether the what-if's file is wanted. */
  save: boolean;
}

interface SetUp {
  game: string;
  seats?: string[];
  settings?: Record<string, string>;
  timeout?: number;
  reuse?: boolean;
}

/** A trial, with what its policies had to say and the files that were asked for. */
type PlayedTrial = Trial & { file?: Uint8Array; log?: Uint8Array; outlines?: Outline[]; lacks?: string[] };

const filesOf = async (replay: Replay, attempts: Attempt[]) => ({
  file: await writeReplay(replay),
  log: policyLogFile(replay, attempts),
});

/** The jobs that play an episode of a batch, in which users' policies may have seats. */
export function policyJobs(platform: Platform) {
  const keepingIn = (attempts: Attempt[], reuse?: boolean): PolicyOptions => ({
    host: platform.policyHost?.(reuse),
    onAttempt: (attempt) => attempts.push(attempt),
    onTrouble: () => {},
  });

  return {
    async play(name: string, seed: bigint, { game, reuse, ...options }: SetUp) {
      const attempts: Attempt[] = [];
      const replay = await playEpisode(game, {
        ...options,
        ...keepingIn(attempts, reuse),
        seed,
        analyses: false,
      });
      const outlines = outlinesOf(replay, attempts);
      return { ...(await filesOf(replay, attempts)), played: playedOf(name, replay), outlines };
    },

    async lineUp(file: BatchFile, { player, policies }: Pick<WhatIfSettings, "player" | "policies">) {
      const replay = await openFile(platform, file, checkReplay).catch(() => null);
      return replay && lineUpOfTrial(file.name, replay, player, { policies, host: platform.namingHost });
    },

    async trial(file: BatchFile, settings: WhatIfSettings): Promise<PlayedTrial> {
      const { player, edits, policies, save, reuse, timeout, redecide } = settings;
      const { name, log: logFile } = file;
      const replay = await replayOrRow(platform, file);
      if (!("episode" in replay)) return { before: replay, after: null };
      const log =
        logFile && policies.length > 0 ? await loadPolicyLog(bytesOf(logFile, platform.read), replay) : null;
      const attempts: Attempt[] = [];
      const options = { ...keepingIn(attempts, reuse), timeout, redecide, log };
      const { changed, ...trial } = await tryChange(name, replay, { player }, (personalise) =>
        whatIf(replay, personalise(edits), { ...options, policies: personalise(policies) }),
      );
      if (!changed) return trial;
      return {
        ...trial,
        ...(save && (await filesOf(changed, [...inheritedAttempts(changed, log), ...attempts]))),
        outlines: outlinesOf(changed, attempts),
        lacks: await whatPoliciesLack(changed, log),
      };
    },
  };
}
