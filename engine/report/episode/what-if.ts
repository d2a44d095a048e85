import { partition } from "es-toolkit";
import type { Replay } from "../../core/replay.ts";
import { bullets, markdown, paragraphs, section, table } from "../../text/markdown.ts";
import { plainText, signed } from "../../text/prose.ts";
import { compare, type BeforeAfter } from "../../analysis/compare.ts";
import { editsOf, firstTurnOf, formatEdit, takeoverName, type Edit } from "../../core/edit.ts";
import { SEATS } from "../../core/episode.ts";
import type { Effect, Experiments } from "../../core/experiments.ts";
import { startMarkdown } from "./preamble.ts";

const OTHER_DRAWS =
  "Routing ties fall differently in each redraw, so an edit can matter there even if it did not in this episode.";
const PLANS_REPLAYED =
  "Every seat keeps the plans that it made in this what-if: your policy is not asked again.";

/** A what-if that has been played, and all that is told of it. */
export interface WhatIfReport {
  whatIf: Replay;
  parent: Replay;
  redecide: boolean;
  /** By seat, over redraws of the noise. Null for a team. */
  effects: Effect[] | null;
  /** What the game would not take of the replies, if any were given. */
  rejected?: string[];
  /** What the policies that took over did not know, if any did. */
  lacks?: string[];
}

/** An edit as it is typed, and in words. */
export const editMarkdown = (experiments: Experiments, { episode }: Replay, edit: Edit): string =>
  `\`${formatEdit(edit)}\` ${markdown(experiments.describeEdit(episode, edit))}`;

export const effectJson = (effect: Effect) => ({ ...effect, text: plainText(effect.text) });

export const recordedJson = ({ result, status, origin }: Replay) => ({
  scores: result?.scores ?? null,
  status,
  ...(origin.kind === "what-if" && { whatIf: origin.edits }),
});

export const hindsightCaveat = (redecide: boolean) =>
  redecide
    ? "This is hindsight: scripted seats decide afresh, and the others keep their recorded decisions."
    : "This is hindsight: the other seats keep their recorded decisions, and do not react.";

export const hasTakeover = ({ ownEdits }: Replay): boolean =>
  ownEdits.some((edit) => takeoverName(edit) !== null);

export const whatIfJson = ({ whatIf, parent, effects, rejected, lacks }: WhatIfReport) => ({
  recorded: recordedJson(parent),
  result: {
    scores: whatIf.outcome.scores,
    edits: whatIf.ownEdits.map(formatEdit),
    effects: effects?.map(effectJson) ?? null,
  },
  rejected,
  lacks,
});

export function whatIfMarkdown(experiments: Experiments, report: WhatIfReport): string {
  const { whatIf, parent, redecide, effects, rejected, lacks = [] } = report;
  const changes = whatIf.ownEdits.map(
    (edit) => (takeoverMarkdown(edit) ?? editMarkdown(experiments, parent, edit)) + endMarkdown(parent, edit),
  );
  return paragraphs(
    "# What if",
    bullets(changes) || "The reply changes no decision.",
    startMarkdown(parent),
    hindsightCaveat(redecide),
    markdown(lacks.join(" ")),
    section("What the game would reject", rejected ? bullets(rejected.map(markdown)) || "Nothing." : ""),
    comparisonMarkdown(parent, whatIf),
    section("With the noise redrawn", effects ? effectsMarkdown(whatIf, parent, effects) : ""),
  );
}

function takeoverMarkdown(edit: Edit): string | null {
  const name = takeoverName(edit);
  return (
    name &&
    markdown(`${edit.lasting ? "From" : "At"} turn ${edit.turn}, your policy ${name} plays ${edit.subject}`)
  );
}

/** A lasting edit gives way to a later one, which is easily forgotten if the input already had it. */
function endMarkdown({ episode }: Replay, { lasting, subject, turn }: Edit): string {
  const end = firstTurnOf(
    editsOf(episode).filter((old) => lasting && old.lasting && old.subject === subject && old.turn > turn),
  );
  return end === Infinity ? "" : `, until the earlier what-if's change at turn ${end}`;
}

function effectsMarkdown(whatIf: Replay, { episode: { seats } }: Replay, effects: Effect[]): string {
  // The verdict that the user came for is that of the seat which they changed.
  const isChanged = (seat: number) =>
    whatIf.ownEdits.some(({ subject }) => subject.startsWith(seats[seat].alias));
  const lines = partition(SEATS, isChanged)
    .flat()
    .map((seat) => markdown([seats[seat].alias, ": ", ...effects[seat].text]));
  return paragraphs(OTHER_DRAWS, hasTakeover(whatIf) ? PLANS_REPLAYED : "", bullets(lines));
}

const cellsOf = ({ label, before, after }: BeforeAfter) => [label, before, after, signed(after - before)];

/** What a what-if changed: by seat, by train or fleet, and by cause. */
export function comparisonMarkdown(recording: Replay, whatIf: Replay): string {
  const { firstDifference, partial, caveats, measure, seats, units, causes } = compare(recording, whatIf);
  const [before, after] =
    recording.origin.kind === "what-if" ? ["Earlier what-if", "New what-if"] : ["Recorded", "What-if"];
  const headings = [before, after, "Change"];
  if (partial) return paragraphs(...caveats.map(markdown), table(["Seat", ...headings], seats.map(cellsOf)));
  const unitRows = units.map((unit) => [...cellsOf(unit), ...unit.fates.map(plainText)]);
  const same = firstDifference === null;
  return paragraphs(
    same
      ? `In this episode as it was drawn, every ${recording.rules.unitNoun} moves as before, and the scores are the same.`
      : `The two first differ at tick ${firstDifference}. ${markdown(whatIf.explainer.postMortem().headline)}`,
    ...caveats.map(markdown),
    section(
      measure === "Score" ? "Scores" : measure,
      table(["Seat", ...headings], same ? [] : seats.map(cellsOf)),
    ),
    section("Ticks lost", table(["By", ...headings, `${before} end`, `${after} end`], unitRows)),
    section("Ticks by cause", table(["Cause", ...headings], causes.map(cellsOf))),
  );
}
