import { getSystemErrorMap } from "node:util";
import { InputError } from "../engine/core/errors.ts";

export const EXIT = { ok: 0, diverged: 1, failed: 1, badInput: 2, fault: 3, interrupted: 130 } as const;

/** Puts the operating system's complaint into words. Any other error is returned as it is. */
export function systemError(error: unknown, attempt: string, advice: string): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason
    ? new InputError("bad-setting", `Cannot ${attempt}: ${reason}. ${advice}`, { cause: error })
    : error;
}
