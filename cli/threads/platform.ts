import type { Platform } from "../../engine/jobs/platform.ts";
import { bytesAt } from "../io/input.ts";
import { namingHost } from "../policy/source.ts";
import { PolicyProcesses } from "../policy/processes.ts";

/** Each thread keeps its own processes for users' policies. */
const [fresh, reused] = [new PolicyProcesses("ahead"), new PolicyProcesses("reuse")];

export const NODE: Platform = {
  policyHost: (reuse) => (reuse ? reused : fresh),
  read: bytesAt,
  namingHost,
  finish: () => fresh.close().then(() => reused.close()),
};
