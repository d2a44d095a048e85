/**
 * Names something that can be selected: a unit by its id (`T21`, `V134`), anything else as
 * `kind:name` (`lane:246`, `station:D`, `seat:0`).
 */
export type Ref = string;

/** Words that lead somewhere: to a thing, a tick, or a thing at a tick. */
export interface Link {
  label: string;
  ref?: Ref;
  tick?: number;
}

/** Text from outside the game (names, radio, notes). Renderers isolate and escape it. */
export interface Quote {
  quote: string;
}

export type Phrase = string | Link | Quote;

/** A sentence that the page shows with links, and the command prints as Markdown. */
export type Prose = Phrase[];

export function prose(literals: TemplateStringsArray, ...values: (Phrase | Prose | number)[]): Prose {
  // A panel builds hundreds of these a tick, and `flatMap` is several times slower.
  const phrases: Prose = [];
  const add = (phrase: Phrase) => phrase !== "" && phrases.push(phrase);
  literals.forEach((literal, index) => {
    const value = values[index] ?? [];
    add(literal);
    if (Array.isArray(value)) value.forEach(add);
    else add(typeof value === "number" ? numeral(value) : value);
  });
  return phrases;
}

export const link = (ref: Ref, label = ref): Link => ({ label, ref });

export const seatRef = (seat: number): Ref => `seat:${seat}`;

export const quote = (text: string): Quote => ({ quote: text });

/** "tick 122", leading to that tick with `ref` selected. */
export const tickLink = (tick: number, ref?: Ref, label = `tick ${tick}`): Link => ({ label, tick, ref });

/** "A", "A and B", "A, B and C". */
export function listOf(items: (Phrase | Prose)[], conjunction = "and"): Prose {
  return items.flatMap((item, index) => {
    const separator = index === items.length - 1 ? ` ${conjunction} ` : ", ";
    return index === 0 ? item : [separator, item].flat();
  });
}

/** Groups thousands from six digits up, so that ticks and scores read the same everywhere. `Intl` takes 15 ms to start. */
export const numeral = (value: number): string =>
  Math.abs(value) < 100_000 ? String(value) : String(value).replace(/(?<!\.\d*)\B(?=(\d{3})+\b)/g, ",");

export const signed = (value: number, decimals = 0): string => {
  const size = Math.abs(value).toFixed(decimals);
  return `${Number(size) === 0 ? "" : value < 0 ? "−" : "+"}${size}`;
};

/** "1 train", "3 trains". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${numeral(count)} ${count === 1 ? one : many}`;

export function plainText(text: Prose): string {
  return text
    .map((phrase) => (typeof phrase === "string" ? phrase : "quote" in phrase ? phrase.quote : phrase.label))
    .join("");
}

/** What its links lead to, in order. */
export const refsIn = (text: Prose): Ref[] =>
  text.flatMap((phrase) => (typeof phrase === "object" && "ref" in phrase && phrase.ref) || []);
