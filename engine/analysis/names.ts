/** The units and places that a user's own words name. */
import { escapeRegExp } from "es-toolkit";
import type { Simulation } from "../core/game.ts";
import { memoizeWeakly } from "../core/memoize.ts";
import type { Replay } from "../core/replay.ts";
import { link, quote, type Prose, type Ref } from "../text/prose.ts";

interface Names {
  /** By name in lower case. */
  refs: Map<string, Ref>;
  /** Finds them in running text, and pairs such as `(9, 6)` and `[9,6]`. */
  pattern: RegExp;
  start: Simulation;
}

const namesIn = memoizeWeakly(findNames);

function findNames(replay: Replay): Names {
  const names = replay.explainer.directory().flatMap(({ ref, label }) => {
    // Orders say `S1` for `siding:S1`. A number alone would name too much.
    const short = /:([A-Z]\w*)$/.exec(ref)?.[1];
    const inSentence = label.replace(/^[A-Z](?=[a-z]+ )/, (initial) => initial.toLowerCase());
    return [short ?? ref, ref, label, inSentence].map((name) => [name, ref] as const);
  });
  // A single letter is as often a word, so in running text it needs its "station".
  const words = [...new Set(names.map(([name]) => name))].filter(({ length }) => length > 1);
  const alternatives = words.sort((a, b) => b.length - a.length).map(escapeRegExp);
  return {
    refs: new Map(names.map(([name, ref]) => [name.toLowerCase(), ref])),
    pattern: RegExp(
      `(?<!\\w)(?:${alternatives.join("|")})(?!\\w)|(?<![\\w\\])])[([] ?(\\d{1,3}), ?(\\d{1,3}) ?[)\\]]`,
      "g",
    ),
    start: replay.cursor().simulation,
  };
}

/** A unit or a place by its id or its name, in any case. Null if the episode has none. */
export function refNamed(replay: Replay, text: string): Ref | null {
  const wanted = text.trim().toLowerCase();
  const { refs, start } = namesIn(replay);
  // The directory leaves out some things that can be selected, such as cells.
  return refs.get(wanted) ?? (replay.explainer.inspect(start, wanted) && wanted);
}

/** One line of untrusted text, in which every name is a link. */
export function withLinks(replay: Replay, line: string): Prose {
  const { refs, pattern } = namesIn(replay);
  const phrases: Prose = [];
  let done = 0;
  for (const { 0: name, 1: x, 2: y, index } of line.matchAll(pattern)) {
    const ref = x ? replay.explainer.grid.refAt(Number(x), Number(y)) : refs.get(name.toLowerCase());
    if (!ref) continue;
    if (index > done) phrases.push(quote(line.slice(done, index)));
    phrases.push(link(ref, name));
    done = index + name.length;
  }
  return done < line.length ? [...phrases, quote(line.slice(done))] : phrases;
}
