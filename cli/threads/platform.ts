import type { Platform } from "../../engine/jobs/jobs.ts";
import { inflatedAtOnce } from "../io/inflate.ts";
import { bytesAt } from "../io/input.ts";
import { namingHost } from "../policy/preview.ts";
import { PolicyProcesses } from "../policy/processes.ts";

/** Each thread keeps its own processes for users' policies. */
const [fresh, reused] = [new PolicyProcesses("ahead"), new PolicyProcesses("reuse")];

export const NODE: Platform = {
  read: async (input) => inflatedAtOnce(await bytesAt(input)),
  policyHost: (reuse) => (reuse ? reused : fresh),
  namingHost,
  finish: () => fresh.close().then(() => reused.close()),
};
