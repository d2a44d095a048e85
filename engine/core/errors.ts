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
