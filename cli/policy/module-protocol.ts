import type { Request } from "../../engine/policy/contract.ts";
import type { Thrown } from "../../engine/policy/failures.ts";

/** A module's requests and replies have a descriptor of their own, which leaves it free to print. */
export const MODULE_CHANNEL = 4;

export interface ToModule {
  request: Request;
  pause: boolean;
}

/** First `true`, or why it is no policy. Then, for each request, the reply's text or what was thrown. */
export type FromModule = true | { refusal: string } | ModuleAnswer;

/** An error that nothing caught, as in a timer, ends the process. */
export type ModuleAnswer = string | (Thrown & { isFatal?: boolean });
