import { InvalidArgumentError } from "commander";

export const DEFAULT_PORT = 4780;

export const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(
      `Give a whole number from ${least}${most < Infinity ? ` to ${most}` : " up"}.`,
    );
  };

export function parseSeed(text: string): bigint {
  if (/^-?\d{1,20}$/.test(text)) return BigInt(text);
  throw new InvalidArgumentError("Give a whole number, in digits.");
}

const QUOTED = String.raw`'[^']*'|"(?:[^"\\]|\\.)*"`;
const SEAT = new RegExp(
  String.raw`(?<=^|,)\s*((?!exec:)[\w.:@-]+=)?(?:(exec:(?:${QUOTED}|[^,])*)|(${QUOTED})\s*(?=,|$)|([^,]*))(?:,|$)`,
  "g",
);

/** A comma in quotes does not split the list. A command keeps its quotes for the shell, and a path loses them. */
export const parseSeats = (text: string): string[] =>
  [...text.matchAll(SEAT)].map(
    ([, name = "", command, quoted, plain]) => name + (quoted?.slice(1, -1) ?? (command ?? plain).trim()),
  );

export function addSetting(text: string, settings: Record<string, string> = {}): Record<string, string> {
  const match = /^([^=]+)=(.*)$/s.exec(text);
  if (match) return { ...settings, [match[1]]: match[2] };
  throw new InvalidArgumentError("Write it as KEY=VALUE, such as maxTicks=992.");
}

const MOST_SEEDS = 100_000;

/** What can only be a number written with a comma: "2,000", or the end of "1-1,500". */
const THOUSANDS = /(?<!\d)(?:[1-9]\d{0,2},0\d\d|(\d+)-\1,\d{3})(?!\d)/;

/** "1-200", or a list such as "3,7,20-29". */
export function parseSeeds(text: string): bigint[] {
  if (THOUSANDS.test(text))
    throw new InvalidArgumentError("A comma separates seeds. Write a number without one, as in 1-1000.");
  const seeds = new Set<bigint>();
  for (const part of text.split(",")) {
    const [, first, last = first] = /^(\d{1,20})(?:-(\d{1,20}))?$/.exec(part.trim()) ?? [];
    if (!first || BigInt(last) < BigInt(first))
      throw new InvalidArgumentError("Give a range such as 1-200, or a list such as 3,7,20-29.");
    for (let seed = BigInt(first); seed <= BigInt(last); seed++) {
      if (seeds.add(seed).size > MOST_SEEDS) throw new InvalidArgumentError("Give 100,000 seeds at most.");
    }
  }
  return [...seeds];
}
