/** The ways in which a user's policy can lose an attempt. Replays hold each `detail`, so its first words are frozen. */
import type { FailedAttempt } from "../core/protocol.ts";
import { sentences } from "../text/phrases.ts";
import { prose, quote, type Prose } from "../text/prose.ts";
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

const OWN_CAUSES = new Map([
  ["threw", "your policy threw an error"],
  ["exited", "your policy exited"],
  ["gave no reply", "your policy ran out of time"],
  ["wrote", "your policy wrote something other than one reply"],
]);

/** A cause as a clause. `known` has a game's own words, and a file may give any other. */
export const causeWords = (known: Map<string, string>, cause: string): Prose => [
  known.get(cause) ?? OWN_CAUSES.get(cause) ?? quote(cause),
];

/** One failed attempt, as a replay records it. */
export function attemptWords(
  { attempt, detail }: { attempt: number; detail: string },
  cause: Prose,
  wasAsked: boolean,
): Prose {
  const failed = `Attempt ${attempt} failed`;
  if (ownFailure(detail)) return prose`${failed}: ${quote(toAuthor(detail))}.`;
  const notAsked = attempt > 1 ? "No retry was made" : "No model was asked";
  return sentences(
    prose`${wasAsked ? failed : notAsked}: ${cause}.`,
    detail !== "" && prose`“${quote(detail)}”`,
  );
}
