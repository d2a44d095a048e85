import { memoize } from "es-toolkit";
import { trainIndex } from "../../rules/trains.ts";

const TOKEN = /<([^>]*)>/g;

function tokenOf(phrase) {
  if (typeof phrase === "string") return phrase;
  if ("quote" in phrase) return "…";
  return phrase.tick === undefined ? `<${phrase.ref}>` : `<@${phrase.tick}>`;
}

/**
 * Takes prose apart into sentences, each a shape and the things that it names. In a shape, `T` is one or more
 * trains, `S` a seat, `P` a place, `@` a tick or a turn, and `N` a number.
 */
const claimsIn = (text) => claimsInSpelt(text.map(tokenOf).join(""));

/** A train that stands still is told the same thing at tick after tick. */
const claimsInSpelt = memoize((spelt) => {
  const sentences = spelt.split(/(?<=\.) (?=[A-Z<\d])/);
  return sentences.filter(Boolean).map((sentence) => {
    const tokens = [...sentence.matchAll(TOKEN)].map(([, token]) => token);
    const starting = (start) => tokens.filter((token) => token.startsWith(start));
    const whole = sentence.replace(/ and \d+ more\b(?! deadlock)/g, "");
    return {
      sentence,
      shortened: whole !== sentence,
      trains: starting("T").map(trainIndex),
      seats: starting("seat:").map((token) => Number(token.slice(5))),
      ticks: starting("@").map((token) => Number(token.slice(1))),
      places: tokens.filter((token) => /^(?!seat)\w+:/.test(token)),
      numbers: (whole.replace(TOKEN, "").match(/\d+/g) ?? []).map(Number),
      shape: whole
        .replace(
          TOKEN,
          (_, token) => ({ T: "T", "@": "@" })[token[0]] ?? (token.startsWith("seat") ? "S" : "P"),
        )
        .replace(/\d+/g, "N")
        .replace(/\bT((,| and) T\b)+/g, "T")
        .replace(/\b(at|in) P( in P)?/g, "at P")
        .replace(/N (tick|cell|train)s/g, "N $1"),
    };
  });
});

/** Checks claims by a table of tests. A claim that no test fits is false, and each test's use is counted. */
export function auditor(tests) {
  const patterns = Object.entries(tests).map(([shape, test]) => ({
    shape,
    test,
    pattern: new RegExp(`^(?:${shape})\\.?$`),
  }));
  const byShape = new Map();
  return {
    /** The sentences that do not hold. */
    falseIn: (text, facts) =>
      claimsIn(text).flatMap((claim) => {
        if (!byShape.has(claim.shape))
          byShape.set(
            claim.shape,
            patterns.find(({ pattern }) => pattern.test(claim.shape)),
          );
        const found = byShape.get(claim.shape);
        return found?.test(claim, facts)
          ? []
          : `${found ? "false" : `no test for "${claim.shape}"`}: ${claim.sentence}`;
      }),
    unused: () =>
      patterns.filter((pattern) => ![...byShape.values()].includes(pattern)).map(({ shape }) => shape),
  };
}
