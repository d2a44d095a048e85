import { numeral } from "../text/prose.ts";
import { InputError } from "./errors.ts";

/** `what` opens the sentence: "The number of turns". */
export function checkLimit(what: string, amount: number, limit: number): void {
  if (Math.abs(amount) <= limit) return;
  throw new InputError(
    "too-large",
    `${what} is ${numeral(amount)}, and Signalbox handles at most ${numeral(limit)}. Use an episode within that limit.`,
  );
}
