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

/** A comma within quotes belongs to a command, and does not split the list. */
export function parseList(text: string): string[] {
  const items = [""];
  for (const [piece] of text.matchAll(/'[^']*'|"(?:[^"\\]|\\.)*"|[^]/g)) {
    if (piece === ",") items.push("");
    else items[items.length - 1] += piece;
  }
  return items.map((item) => item.trim());
}

export function addSetting(text: string, settings: Record<string, string> = {}): Record<string, string> {
  const match = /^([^=]+)=(.*)$/s.exec(text);
  if (match) return { ...settings, [match[1]]: match[2] };
  throw new InvalidArgumentError("Write it as KEY=VALUE, such as maxTicks=992.");
}

const MOST_SEEDS = 100_000;

/** "1-200", or a list such as "3,7,20-29". */
export function parseSeeds(text: string): bigint[] {
  const seeds = new Set<bigint>();
  for (const part of parseList(text)) {
    const [, first, last = first] = /^(\d{1,20})(?:-(\d{1,20}))?$/.exec(part) ?? [];
    if (!first || BigInt(last) < BigInt(first))
      throw new InvalidArgumentError("Give a range such as 1-200, or a list such as 3,7,20-29.");
    for (let seed = BigInt(first); seed <= BigInt(last); seed++) {
      if (seeds.add(seed).size > MOST_SEEDS) throw new InvalidArgumentError("Give 100,000 seeds at most.");
    }
  }
  return [...seeds];
}
