import { isAbsolute, join, relative, sep } from "node:path";
import { attempt } from "es-toolkit";
import { badEdit, badSetting } from "../../engine/core/errors.ts";
import { sharedFolder } from "../../engine/input/folder.ts";
import type { WhatIfSettings } from "../../engine/jobs/policy-jobs.ts";
import { hindsightCaveat } from "../../engine/report/episode/what-if.ts";
import { compareWhatIfs } from "../../engine/report/paired/paired.ts";
import type { ReadableRow } from "../../engine/report/rows/row.ts";
import { forSeatsOf } from "../../engine/report/paired/trial.ts";
import { counted } from "../../engine/text/prose.ts";
import { targetOf } from "../io/paths.ts";
import { note } from "../io/print.ts";
import { isAmong } from "../io/protection.ts";
import { policyFiles } from "../policy/source.ts";
import { TroubleSummary } from "../policy/trouble.ts";
import { commandLine } from "../../engine/text/command-line.ts";
import { optionsAt, printComparisons } from "./comparison-output.ts";
import { episodesIn } from "./files.ts";
import { noteUnreadable, runBatch, toArray } from "./run.ts";
import { writingInto, type Save } from "./saving.ts";

interface Options {
  output?: string;
  force?: boolean;
  json?: boolean;
}

/** One change to one player's seats in every episode of a folder, against what was recorded. */
export async function whatIfAll(
  input: string,
  change: Omit<WhatIfSettings, "save">,
  { output, force, json }: Options,
): Promise<void> {
  const sources = await episodesIn([input]);
  const saved = savedNames(sources.map(({ name }) => name));
  if (output !== undefined && isWithin(output, input)) {
    throw badSetting(
      `${output} is in the folder that is read, so the next run would read its own what-ifs. Give -o another folder.`,
    );
  }

  const summary = new TroubleSummary();
  const tryAll = (save?: Save) =>
    toArray(
      runBatch({
        items: sources,
        verb: "Tried",
        slow: change.policies.length > 0,
        work: async (thread, source) => {
          const {
            file,
            log,
            outlines = [],
            ...trial
          } = await thread.run("trial", [source, { ...change, save: save !== undefined }]);
          if (file) await save?.(saved.get(source.name)!, file, log);
          summary.add(outlines, source.name);
          return trial;
        },
      }),
    );
  // A policy that some episode's game lacks is refused here too, before any is asked.
  const lineUps = runBatch({
    items: output !== undefined || change.policies.length > 0 ? sources : [],
    verb: "Checked",
    work: async (thread, source) => {
      const lineUp = await thread.run("lineUp", [source, change]);
      return lineUp ? [[saved.get(source.name)!, lineUp] as const] : [];
    },
  });
  const files = new Map((await toArray(lineUps)).flat());
  const inputs = [input, ...sources.map(({ name }) => name), ...policyFiles(change.policies)];
  const trials = await (output === undefined
    ? tryAll()
    : writingInto({ path: output, force, isInput: isAmong(inputs) }, files, tryAll));

  summary.sumUp(output && `the policy logs in ${output}`);
  const lack = trials.flatMap(({ lacks = [] }) => lacks).at(0);
  if (lack) note(`A policy that takes over has not seen the turns before. In the first episode, ${lack}`);
  noteUnreadable(trials.map(({ before }) => before));
  const refused = trials.filter(({ problem }) => problem !== undefined);
  if (refused.length > 0) {
    const message = `The change does not apply to ${counted(refused.length, "episode")}, such as ${refused[0].before.file}: ${refused[0].problem}`;
    if (trials.every(({ after }) => after === null)) throw badEdit(message);
    note(message);
  }

  const partingOf = ({ old: file }: { old: string }) => {
    const {
      firstDifference = null,
      decision = null,
      before,
    } = trials.find(({ before }) => before.file === file)!;
    const option = (name: string, texts: string[]) =>
      texts.length > 0 ? [name, ...forSeatsOf(before as ReadableRow, change.player)(texts)] : [];
    const made = [
      ...option("--edit", change.edits),
      ...option("--policy", change.policies.map(withoutCommand)),
      ...(change.redecide ? ["--redecide"] : []),
    ];
    const view = (...other: string[]) =>
      commandLine("view", file, ...optionsAt({ firstDifference, decision }), ...other);
    const patience = change.timeout === undefined ? [] : ["--timeout", String(change.timeout)];
    const open =
      output !== undefined
        ? view("--versus", join(output, saved.get(file)!))
        : change.policies.length === 0
          ? view(...made)
          : // No address names a policy, so the what-if is played again.
            `${commandLine("whatif", file, ...made, ...patience, "-o", "-")} | ${view("--versus", "-")}`;
    return Promise.resolve({ firstDifference, decision, open });
  };
  await printComparisons(
    compareWhatIfs(trials, change.player),
    json,
    partingOf,
    hindsightCaveat(change.redecide),
  );
}

/** A command line may hold a secret, and reports are shared. */
const withoutCommand = (policy: string): string => policy.replace(/=exec:.*/s, "=exec:YOUR_COMMAND");

/** Each input's own place in the folder of what-ifs, which are not compressed. */
function savedNames(names: string[]): Map<string, string> {
  const folder = sharedFolder(names);
  const taken = new Set<string>();
  return new Map(
    names.map((name) => {
      // A name in an archive may try to climb out of the folder.
      const plain = name
        .slice(folder.length)
        .replace(/(?<=^|[/\\])\.\.(?=[/\\])/g, "__")
        .replace(/\.(gz|z)$/, "");
      let saved = plain;
      for (let copy = 2; taken.has(saved); copy++) saved = `${plain} (${copy})`;
      taken.add(saved);
      return [name, saved];
    }),
  );
}

function isWithin(path: string, folder: string): boolean {
  // What cannot be followed is refused when it is read or written.
  const [, way] = attempt(() => relative(targetOf(folder), targetOf(path)));
  return way !== null && !isAbsolute(way) && way.split(sep)[0] !== "..";
}
