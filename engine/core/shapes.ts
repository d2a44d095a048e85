/** What both games' files, links and settings are checked with. */
import * as v from "valibot";
import { SEAT_COUNT } from "./episode.ts";
import type { InputError } from "./errors.ts";

export function whole(min: number, max: number) {
  const expected = `expected a whole number from ${min} to ${max}`;
  return v.pipe(
    v.number(expected),
    v.check((value) => Number.isInteger(value) && value >= min && value <= max, expected),
  );
}

export const seatNumber = whole(0, SEAT_COUNT - 1);

export const bySeat = <S extends v.GenericSchema>(item: S) =>
  v.pipe(v.array(item, "expected a list of four"), v.length(SEAT_COUNT, "expected a list of four"));

/** Parses, or throws what `refuse` makes of the first problem. */
export function parseShape<S extends v.GenericSchema>(
  shape: S,
  input: unknown,
  refuse: (problem: string) => InputError,
): v.InferOutput<S> {
  const result = v.safeParse(shape, input, {
    abortEarly: true,
    message: ({ expected, type }) => `expected ${expected ?? `a value that is ${type}`}`,
  });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const problem = issue.input === undefined ? "missing" : issue.message;
  // A key in the path may be the input's own text.
  const path = v
    .getDotPath(issue)
    ?.slice(0, 60)
    .replace(/[^\w.]/g, "?");
  throw refuse(path ? `${path}: ${problem}` : problem);
}
