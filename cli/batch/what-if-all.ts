import { isAbsolute, join, relative, sep } from "node:path";
import { attempt } from "es-toolkit";
import type { Parting } from "../../engine/analysis/compare.ts";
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

type Change = Omit<WhatIfSettings, "save">;

interface Options {
  output?: string;
  force?: boolean;
  json?: boolean;
}

/** One change to one player's seats in every episode of a folder, against what was recorded. */
export async function whatIfAll(
  input: string,
  change: Change,
  { output, force, json }: Options,
): Promise<void> {
  const episodes = await episodesIn([input]);
  const saved = savedNames(episodes.map(({ name }) => name));
  if (output !== undefined && isWithin(output, input)) {
    throw badSetting(
      `${output} is in the folder that is read, so the next run would read its own what-ifs. Give -o another folder.`,
    );
  }

  const summary = new TroubleSummary();
  const tryAll = (save?: Save) =>
    toArray(
      runBatch({
        items: episodes,
        verb: "Tried",
        slow: change.policies.length > 0,
        work: async (thread, episode) => {
          const {
            file,
            log,
            outlines = [],
            ...trial
          } = await thread.run("trial", [episode, { ...change, save: save !== undefined }]);
          if (file) await save?.(saved.get(episode.name)!, file, log);
          summary.add(outlines, episode.name);
          return trial;
        },
      }),
    );
  // A policy that some episode's game lacks is refused here too, before any is asked.
  const lineUps = runBatch({
    items: output !== undefined || change.policies.length > 0 ? episodes : [],
    verb: "Checked",
    work: async (thread, episode) => {
      const lineUp = await thread.run("lineUp", [episode, change]);
      return lineUp ? [[saved.get(episode.name)!, lineUp] as const] : [];
    },
  });
  const files = new Map((await toArray(lineUps)).flat());
  const inputs = [input, ...episodes.map(({ name }) => name), ...policyFiles(change.policies)];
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
    const parting = { firstDifference, decision };
    const savedAt = output === undefined ? undefined : join(output, saved.get(file)!);
    return Promise.resolve({
      ...parting,
      open: commandToOpen(before as ReadableRow, parting, change, savedAt),
    });
  };
  await printComparisons(
    compareWhatIfs(trials, change.player),
    json,
    partingOf,
    hindsightCaveat(change.redecide),
  );
}

/** The command that shows an episode beside its what-if, where the two part. */
function commandToOpen(row: ReadableRow, parting: Parting, change: Change, savedAt?: string): string {
  const view = (...others: string[]) => commandLine("view", row.file, ...optionsAt(parting), ...others);
  if (savedAt !== undefined) return view("--versus", savedAt);

  const option = (name: string, texts: string[]) =>
    texts.length > 0 ? [name, ...forSeatsOf(row, change.player)(texts)] : [];
  const options = [
    ...option("--edit", change.edits),
    ...option("--policy", change.policies.map(withoutCommand)),
    ...(change.redecide ? ["--redecide"] : []),
  ];
  if (change.policies.length === 0) return view(...options);

  // No address names a policy, so the what-if is played again.
  if (change.timeout !== undefined) options.push("--timeout", String(change.timeout));
  return `${commandLine("whatif", row.file, ...options, "-o", "-")} | ${view("--versus", "-")}`;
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
