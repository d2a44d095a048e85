import { numeral } from "../text/prose.ts";

export type ProblemCode =
  | "empty"
  | "truncated"
  | "malformed"
  | "newer-version"
  | "other-game"
  | "not-a-replay"
  | "too-large"
  | "bad-address"
  | "fetch-failed"
  | "bad-link"
  | "bad-setting"
  | "bad-edit"
  | "bad-policy";

/** A problem with what the user brought. The message names the cause, then the next step. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly code: ProblemCode;

  constructor(code: ProblemCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const badSetting = (message: string): InputError => new InputError("bad-setting", message);

/** `what` opens the sentence: "The number of turns". */
export function checkLimit(what: string, amount: number, limit: number): void {
  if (Math.abs(amount) <= limit) return;
  throw new InputError(
    "too-large",
    `${what} is ${numeral(amount)}, and Signalbox handles at most ${numeral(limit)}. Use an episode within that limit.`,
  );
}

/** The most that a replay may hold, as stored and once inflated. */
export const MAX_FILE_BYTES = 128 * 2 ** 20;

/** Whatever we write, we must be able to open. */
export function checkWrittenSize(byteCount: number): void {
  if (byteCount <= MAX_FILE_BYTES) return;
  throw new InputError(
    "too-large",
    `This episode's file would hold more than ${MAX_FILE_BYTES / 2 ** 20} MiB, the most that Signalbox opens. Use fewer ticks or turns, or settings that raise fewer events.`,
  );
}
