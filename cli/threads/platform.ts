import type { Platform } from "../../engine/jobs/jobs.ts";
import { inflatedAtOnce } from "../io/inflate.ts";
import { bytesAt } from "../io/input.ts";
import { namingHost } from "../policy/preview.ts";
import { PolicyProcesses } from "../policy/processes.ts";
import { reportTrouble } from "../policy/trouble.ts";

/** Each thread keeps its own processes for users' policies. */
const host = new PolicyProcesses();

export const NODE: Platform = {
  read: async (input) => inflatedAtOnce(await bytesAt(input)),
  policies: (file) => ({ host, onTrouble: (trouble) => reportTrouble({ ...trouble, file }) }),
  namingHost,
  finish: () => host.close(),
};
