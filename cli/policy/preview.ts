/** What can be told of users' policies without running them. */
import type { PolicyHost } from "../../engine/policy/contract.ts";
import { splitChoice } from "../../engine/policy/naming.ts";
import { commandIn, filesOf, isFile, namesOf } from "./source.ts";

/** Names policies as they will be recorded, and starts nothing. */
export const namingHost: PolicyHost = {
  namesOf,
  start: (source) =>
    Promise.resolve(
      commandIn(source) !== undefined || isFile(source)
        ? { ask: () => Promise.reject(new Error("A policy that was only named cannot be asked.")) }
        : null,
    ),
};

/** The scripts behind `--seats` or `--policy`, with the files that they import. */
export const policyFiles = (choices: string[]): string[] =>
  choices.flatMap((choice) => [...filesOf(splitChoice(choice.replace(/^\d+-?:[^=]+=/, "")).source).keys()]);
