/** The ways in which a user's policy can lose an attempt. Replays hold each `detail`, so its first words are frozen. */
import type { FailedAttempt } from "../core/protocol.ts";
import { cut } from "./text.ts";

const LONGEST_QUOTE = 200;

export interface Thrown {
  /** As in "TypeError: x is not a function". */
  error: string;
  stack: string;
}

export const threw = ({ error, stack }: Thrown): FailedAttempt => ({
  cause: "transport_error",
  detail: "the policy threw an error",
  message: `Your policy threw ${error}`,
  stack,
});

export const exited = (status: string, lastWords: string): FailedAttempt => ({
  cause: "transport_error",
  detail: `the policy exited with status ${status}`,
  stack: lastWords,
});

export const timedOut = (seconds: number, advice = ""): FailedAttempt => ({
  cause: "timeout",
  detail: `the policy gave no reply in ${seconds} s${advice && `. ${advice}`}`,
});

export const unreadable = (why: string, text: string): FailedAttempt => ({
  cause: "parse_error",
  detail: why,
  message: `The game cannot read the reply (${why}): ${cut(text, LONGEST_QUOTE)}`,
});

export const notAReply = (line: string): FailedAttempt => ({
  cause: "parse_error",
  detail: "the policy wrote a line that is not a JSON object, or raw text as a JSON string",
  message: `Your policy wrote a line that is not a JSON object or string to standard output, which is for replies. Print to standard error: ${cut(line, LONGEST_QUOTE)}`,
});

export const repliedTwice: FailedAttempt = {
  cause: "parse_error",
  detail: "the policy wrote more than one reply to the request before this",
};

export const empty: FailedAttempt = {
  cause: "parse_error",
  detail: "the reply is empty",
};

export const tooLong: FailedAttempt = { cause: "parse_error", detail: "the reply is longer than 1 MiB" };

/** What became of a user's own code, which the recorded cause would put down to a model or a network. */
export const ownFailure = (detail: string): string | undefined =>
  /^the policy (threw|exited|gave no reply|wrote)/.exec(detail)?.[1];

/** A detail, as it is told to the policy's author. */
export const toAuthor = (detail: string): string => detail.replace(/^the policy/, "your policy");
