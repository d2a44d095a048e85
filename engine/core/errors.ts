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

/** Whether an `import()` failed to download. Browsers tell that from other errors only by their wording. */
export const isMissingScript = (error: unknown): boolean =>
  error instanceof Error &&
  !(error instanceof InputError) &&
  /dynamically imported module|Importing a module script|valid JavaScript MIME type/.test(error.message);

export function messageOf(error: unknown): string {
  if (isMissingScript(error)) return "Part of Signalbox did not load. Reload the page.";
  return error instanceof Error ? error.message : String(error);
}

export const badSetting = (message: string): InputError => new InputError("bad-setting", message);

export const badEdit = (message: string): InputError => new InputError("bad-edit", message);
