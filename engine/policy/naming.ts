/** What the users' policies of one episode are recorded as. */
import { uniq } from "es-toolkit";
import type { PolicyChoice, PolicyHost } from "./contract.ts";

const NAMED = /^(?!exec:)([\w.:@-]+)=(.+)$/s;

/** A command's last word is its own, whatever it ends in. */
const AMENDED = /^(?!exec:)(.+?)((?:\+[\w-]{1,40}){1,32})$/s;

/** Splits `NAME=SOURCE+ID+ID`. */
export function splitChoice(choice: string): { name?: string; source: string; tactics: string[] } {
  const [, name, rest = choice] = NAMED.exec(choice) ?? [];
  const [, source = rest, suffix = ""] = AMENDED.exec(rest) ?? [];
  return { name, source, tactics: suffix.toLowerCase().split("+").slice(1) };
}

/** For a message. It may be a command line, so it stops where a secret could start. */
export const quoteChoice = (choice: string): string =>
  JSON.stringify(choice.slice(0, 200).replace(/(?<=exec:|[\s=]).+/s, "…"));

/** A name for each source that was given none. Totals go by name, so two policies never share one by accident. */
export function defaultNames(
  host: PolicyHost,
  choices: PolicyChoice[],
  baselines: string[],
): Map<string, string> {
  const typed = choices.flatMap((choice) => (typeof choice === "string" ? splitChoice(choice) : []));
  const unnamed = typed.filter(({ name, source }) => !name && !baselines.includes(source.toLowerCase()));
  const offers = uniq(unnamed.map(({ source }) => source)).map((source) => ({
    source,
    names: host.namesOf(source),
  }));
  const taken = new Set([...baselines, ...typed.map(({ name }) => name)]);
  return new Map(
    offers.map(({ source, names }) => {
      const isFree = (name: string) =>
        !taken.has(name) && offers.every((other) => other.source === source || !other.names.includes(name));
      const first = names.find(isFree) ?? names[0];
      let name = first;
      for (let copy = 2; taken.has(name); copy++) name = `${first} (${copy})`;
      taken.add(name);
      return [source, name];
    }),
  );
}
