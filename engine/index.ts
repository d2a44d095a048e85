export { openAddress, openReplay, type Opened } from "./input/open.ts";
export { episodeLink, type TalkChoice } from "./link/link.ts";
export { findFixes, measureEffect, playEpisode, whatIf, writeReplay } from "./produce.ts";
export { InputError, type ProblemCode } from "./replay/errors.ts";
export { diagnosisMarkdown } from "./report/diagnosis.ts";
export { playerTotals, type PlayerTotal } from "./report/players.ts";
export { summarise, type EpisodeRow } from "./report/row.ts";
export { plainText, type Prose } from "./text/prose.ts";
export { compare, type Comparison } from "./whatif/compare.ts";
export { formatEdit, type Edit } from "./whatif/edit.ts";

export type { Explainer } from "./analysis/explainer.ts";
export type { Incident, LedgerRow } from "./analysis/findings.ts";
export type { Episode, Outcome } from "./replay/episode.ts";
export type { Cursor } from "./replay/game.ts";
export type { PlayOptions } from "./replay/recorder.ts";
export type { Replay } from "./replay/replay.ts";
export type { Verification } from "./replay/verification.ts";
export type { Effect, Fix } from "./whatif/hindsight.ts";
