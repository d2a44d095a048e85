export { openAddress, openReplay, type Opened } from "./open.ts";
export { episodeLink, type TalkChoice } from "./link/link.ts";
export { findFixes, measureEffect, playEpisode, whatIf, writeReplay } from "./produce.ts";
export { InputError, type ProblemCode } from "./core/errors.ts";
export { diagnosisMarkdown } from "./report/diagnosis.ts";
export { playerTotals, type PlayerTotal } from "./report/players.ts";
export { summarise, type EpisodeRow } from "./report/row.ts";
export { plainText, type Prose } from "./text/prose.ts";
export { compare, type Comparison } from "./analysis/compare.ts";
export { formatEdit, type Edit } from "./core/edit.ts";

export type { Explainer } from "./core/explainer.ts";
export type { Incident, LedgerRow } from "./core/findings.ts";
export type { Episode, Outcome } from "./core/episode.ts";
export type { Cursor } from "./core/game.ts";
export type { PlayOptions } from "./core/make.ts";
export type { Origin, Replay } from "./core/replay.ts";
export type { Verification } from "./core/verification.ts";
export type { Effect, Fix } from "./core/experiments.ts";
