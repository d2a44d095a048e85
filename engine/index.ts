export { openAddress, openReplay, type Opened } from "./open.ts";
export { episodeLink, type TalkChoice } from "./link/link.ts";
export { checkReply, playEpisode, whatIf, whatPoliciesLack } from "./actions/play.ts";
export { findBestPlay, findFixes, measureEffect, reviewEpisode, searchFixes } from "./actions/search.ts";
export { askPolicy, recordedRequest, type Asked, type AskOptions } from "./actions/ask.ts";
export { writeReplay } from "./actions/write.ts";
export { InputError, type ProblemCode } from "./core/errors.ts";
export { explainDecision, type DecisionReport } from "./report/episode/decision.ts";
export { diagnosisMarkdown } from "./report/episode/diagnosis.ts";
export { reviewJson, reviewMarkdown } from "./report/episode/review.ts";
export { playerTotals, type PlayerTotal } from "./report/rows/players.ts";
export { summarise, worstFirst, type EpisodeRow } from "./report/rows/row.ts";
export { withoutCopies } from "./report/rows/identity.ts";
export { forPlayer } from "./report/rows/one-player.ts";
export { hotSpotsByMap, type MapHotSpots } from "./report/rows/hot-spots.ts";
export { compareBatches, comparePlayers, compareWhatIfs } from "./report/paired/paired.ts";
export type { BatchComparison } from "./report/paired/figures.ts";
export { tryTactics as lessonsFor, reviewPlayer, type PlayerReview } from "./report/tactics/player-review.ts";
export { runTrial, type Trial } from "./report/paired/trial.ts";
export { isArchive, unpack } from "./input/archive.ts";
export { episodesAmong } from "./input/folder.ts";
export { readPolicyLog, writePolicyLog, type Attempt, type PolicyLog } from "./policy/log.ts";
export { plainText, type Prose } from "./text/prose.ts";
export { compare, type Comparison } from "./analysis/compare.ts";
export { firstDecision } from "./analysis/decisions.ts";
export { sharedByFailures } from "./analysis/divergence.ts";
export { formatEdit, type Edit } from "./core/edit.ts";

export type { Divergence, Explainer } from "./core/explainer.ts";
export type { Incident, LedgerRow } from "./core/findings.ts";
export type { Episode, Outcome } from "./core/episode.ts";
export type { Cursor } from "./core/game.ts";
export type { PlayOptions, WhatIfOptions } from "./actions/play.ts";
export type { PolicyChoice, Trouble } from "./policy/contract.ts";
export type {
  FlatlandPolicy,
  FlatlandView,
  GridlockPolicy,
  GridlockView,
  RailBriefing,
  RailMap,
  RailMapData,
  RailPosition,
  Split as Margin,
} from "./games/index.ts";
export type { Origin, Replay } from "./core/replay.ts";
export type { WholeReview as Review } from "./actions/search.ts";
export type { LastChance, Lesson, Miss, TurnOutlook } from "./core/review.ts";
export type { Verification } from "./core/verification.ts";
export type { Dial, Effect, Fix } from "./core/experiments.ts";
