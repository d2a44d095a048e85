/** Makes sense of what a policy printed: its lines of text, and its drawings. */
import * as v from "valibot";
import { refNamed } from "../analysis/names.ts";
import type { Anchor, Figure } from "../core/annotation.ts";
import { SEATS } from "../core/episode.ts";
import type { Replay } from "../core/replay.ts";
import { terminalText } from "../text/terminal.ts";
import { attemptsAt, type PolicyLog } from "./log.ts";
import { cut } from "./text.ts";

const MOST_FIGURES = 100;
const MOST_POINTS = 1000;
const LONGEST_LABEL = 60;
// eslint-disable-next-line no-control-regex -- A logger's colours are noise anywhere but in its terminal.
const COLOURS = /\u001b\[[\d;]*m/g;
/** How `console.log` and Python's `print` show an object that was not made JSON first. */
const ALMOST_JSON = /^\s*\{?\s*['"]?draw['"]?\s*:\s*\{/;

export interface Printout {
  /** All but the drawings. A `draw` line that cannot be drawn stays, with the reason. */
  lines: { text: string; problem: string | null }[];
  figures: Figure[];
}

const anchorShape = v.union([v.string(), v.strictTuple([v.number(), v.number()])]);
const label = v.nullish(v.union([v.string(), v.number()]), "");
const drawShape = v.union([
  v.object({ path: v.pipe(v.array(anchorShape), v.nonEmpty()), text: label }),
  v.object({ at: anchorShape, text: label }),
]);
const lineShape = v.pipe(v.string(), v.parseJson(), v.object({ draw: v.nonOptional(v.unknown()) }));

export function readPrinted(replay: Replay, output: string): Printout {
  const printed: Printout = { lines: [], figures: [] };
  let points = 0;
  const whole = output.replace(COLOURS, "").trimEnd();
  for (const text of whole === "" ? [] : whole.split(/\r?\n/)) {
    const figure = drawingIn(replay, text);
    if (figure === null || typeof figure === "string") printed.lines.push({ text, problem: figure });
    else if ((points += figure.path.length) <= MOST_POINTS && printed.figures.length < MOST_FIGURES)
      printed.figures.push(figure);
    else
      printed.lines.push({
        text,
        problem: `an attempt may draw ${MOST_FIGURES} things, with ${MOST_POINTS} points in all`,
      });
  }
  return printed;
}

/** What every seat drew in a turn. A retry draws afresh. */
export const figuresAt = (replay: Replay, log: PolicyLog, turn: number): Figure[] =>
  SEATS.flatMap((seat) => readPrinted(replay, attemptsAt(log, turn, seat).at(-1)?.output ?? "").figures);

/** Gives the reason if it cannot be drawn. */
function figureOf(replay: Replay, draw: unknown): Figure | string {
  const { success, output } = v.safeParse(drawShape, draw);
  if (!success) return "“draw” needs “at”, a name or [x, y], or “path”, a list of those";
  const given = "path" in output ? output.path : [output.at];
  const { width, height } = replay.explainer.grid;
  const path: Anchor[] = [];
  for (const anchor of given) {
    const isOnMap = ([x, y]: number[]) => x >= 0 && y >= 0 && x <= width - 1 && y <= height - 1;
    const found = typeof anchor === "string" ? refNamed(replay, anchor) : isOnMap(anchor) && anchor;
    if (!found) return `this episode has no ${terminalText(cut(JSON.stringify(anchor), 40))}`;
    path.push(found);
  }
  const text = terminalText(String(output.text));
  return { path, text: cut(text, LONGEST_LABEL) === text ? text : `${cut(text, LONGEST_LABEL - 1)}…` };
}

/** Null if the line is only text, and the reason if it is a drawing that cannot be drawn. */
function drawingIn(replay: Replay, text: string): Figure | string | null {
  const line = text.includes('"draw"') ? v.safeParse(lineShape, text) : null;
  if (line?.success) return figureOf(replay, line.output.draw);
  return ALMOST_JSON.test(text) ? "a drawing must be one line of JSON" : null;
}
