import { join } from "node:path";
import {
  hasSamePlayers,
  lineUpOf,
  lineUpOfPlay,
  versionOf,
  type LineUp,
} from "../../engine/actions/line-up.ts";
import { playEpisode } from "../../engine/actions/play.ts";
import { writeReplay } from "../../engine/actions/write.ts";
import { badSetting } from "../../engine/core/errors.ts";
import { checkReplay } from "../../engine/input/read.ts";
import type { PolicyOptions } from "../../engine/policy/contract.ts";
import { LOG_SUFFIX, outlinesOf, policyLogFile } from "../../engine/policy/log.ts";
import { splitChoice } from "../../engine/policy/naming.ts";
import { playedOf, playedText, type Played } from "../../engine/report/rows/played.ts";
import { counted } from "../../engine/text/prose.ts";
import { terminalText } from "../../engine/text/terminal.ts";
import { runBatch } from "../batch/run.ts";
import { writingInto, type Save } from "../batch/saving.ts";
import { EXIT } from "../errors.ts";
import { readBytes } from "../io/input.ts";
import { checkOutput, logPathOf, writeOutput, type Output } from "../io/output.ts";
import { STANDARD_STREAM } from "../io/paths.ts";
import { logBeside } from "../io/policy-log.ts";
import { note, print, printJson } from "../io/print.ts";
import { isAmong } from "../io/protection.ts";
import type { WatchOptions } from "../live/watch.ts";
import { namingHost, policyFiles } from "../policy/source.ts";
import { TroubleSummary, withPolicies } from "../policy/trouble.ts";

interface Options extends WatchOptions {
  seed?: bigint;
  seeds?: bigint[];
  seats?: string[];
  set?: Record<string, string>;
  output?: string;
  force?: boolean;
  json?: boolean;
  strict?: boolean;
  resume?: boolean;
  reuse?: boolean;
}

type Destination = Output & { content: LineUp & { version: string } };

const fileOf = (seed: bigint) => `seed-${seed}.replay`;

export async function run(typed: string, options: Options): Promise<void> {
  const { seed, seats, set: settings, timeout, output, force } = options;
  const game = typed.toLowerCase();
  const seeds = seed === undefined ? options.seeds : [seed];
  if (!seeds) throw badSetting("Give --seed for one episode, or --seeds for many.");
  if (options.json && output === STANDARD_STREAM)
    throw badSetting("--json and the replay cannot share standard output. Give -o a file.");
  const content = await lineUpOfPlay(game, seeds, { seats, settings, timeout, host: namingHost });
  const isInput = isAmong(policyFiles(seats ?? []));
  const destination = output === undefined ? undefined : { path: output, content, force, isInput };
  if (options.watch) {
    const play = (policies: PolicyOptions) =>
      playEpisode(game, { seed: seeds[0], seats, settings, analyses: false, ...policies });
    return (await import("../live/watch.ts")).playLive(
      { policies: seats ?? [], play, output: destination },
      options,
    );
  }
  if (!destination)
    throw badSetting("Give -o (--output) a place for the replay, or add --watch to see it in the page.");
  const summary = await (seed === undefined
    ? playMany(seeds, destination, options)
    : playOne(seed, destination, options));
  if (options.strict && summary.hasFaults) process.exitCode = EXIT.failed;
}

async function playOne(seed: bigint, output: Destination, { seats, set, timeout, json }: Options) {
  await checkOutput(output);
  const logPath = logPathOf(output);
  const { result, attempts, summary } = await withPolicies({ timeout, keepsLog: !!logPath }, (policies) =>
    playEpisode(output.content.game, { seed, seats, settings: set, analyses: false, ...policies }),
  );
  await writeOutput(output, await writeReplay(result), policyLogFile(result, attempts));
  summary.sumUp(logPath);
  const played = playedOf(output.path, result);
  if (json) await printLine(played);
  else if (output.path === STANDARD_STREAM) note(playedText([played]));
  else await print(terminalText(playedText([played])));
  return summary;
}

async function playMany(all: bigint[], { content, ...folder }: Destination, options: Options) {
  const { seats, set, timeout, reuse, json } = options;
  const summary = new TroubleSummary();
  const kept = options.resume
    ? await alreadyPlayed(all, folder.path, content, summary)
    : new Map<bigint, Kept>();
  const unlogged = [...kept].find(([, { hasLog }]) => !hasLog);
  if (options.strict && unlogged && policyIsAsked(seats)) {
    throw badSetting(
      `--strict cannot vouch for ${join(folder.path, fileOf(unlogged[0]))} without its policy log. Bring the log back, or leave out --resume.`,
    );
  }
  const seeds = all.filter((seed) => !kept.has(seed));
  if (options.resume) note(`${folder.path} has ${kept.size} of the ${counted(all.length, "seed")} already.`);

  const results: Played[] = [];
  const setUp = { game: content.game, seats, settings: set, timeout, reuse };
  async function playAll(save: Save) {
    const batch = runBatch({
      items: seeds,
      verb: "Played",
      // A baseline's name is a plain word, and any other policy may take its time.
      slow: seats?.some((policy) => /\W/.test(policy)),
      async work(thread, seed) {
        const { file, log, ...rest } = await thread.run("play", [
          join(folder.path, fileOf(seed)),
          seed,
          setUp,
        ]);
        await save(fileOf(seed), file, log);
        return rest;
      },
    });
    for await (const { played, outlines } of batch) {
      summary.add(outlines, `seed ${played.seed}`);
      results.push(played);
      if (json) await printLine(played);
    }
  }
  await writingInto(folder, new Map(seeds.map((seed) => [fileOf(seed), content])), playAll);
  summary.sumUp(join(folder.path, `seed-N.replay${LOG_SUFFIX}`));
  const stale = [...kept.values()].filter(({ version }) => version !== content.version).length;
  if (stale > 0)
    note(
      `Kept ${counted(stale, "episode")} of another version or other settings. Leave out --resume to play all afresh.`,
    );
  if (!json && results.length > 0) await print(terminalText(playedText(results)));
  return summary;
}

interface Kept {
  version: string;
  hasLog: boolean;
}

/** A baseline is asked nothing, with or without tactics, so it keeps no log. */
const policyIsAsked = (seats: string[] = []) => seats.some((policy) => /\W/.test(splitChoice(policy).source));

/** The seeds that the folder has. */
async function alreadyPlayed(seeds: bigint[], folder: string, lineUp: LineUp, summary: TroubleSummary) {
  const kept = new Map<bigint, Kept>();
  for (const seed of seeds) {
    const path = join(folder, fileOf(seed));
    const replay = await playedBy(lineUp, path);
    if (!replay) continue;
    // Or a run that failed --strict would pass by being resumed.
    const log = await logBeside(path, replay);
    summary.add(outlinesOf(replay, log?.attempts ?? []), `seed ${seed}`);
    kept.set(seed, { version: versionOf(replay.episode), hasLog: Boolean(log?.attempts.length) });
  }
  return kept;
}

const printLine = ({ verdict, seed, fallbackTurns }: Played) =>
  printJson({ ...verdict, seed, fallbackTurns });

/** The file's episode, if these players made it and it passes its checks. */
async function playedBy(lineUp: LineUp, path: string) {
  const replay = await readBytes(path)
    .then(checkReplay)
    .catch(() => null);
  if (!replay || replay.stopsEarly) return null;
  const old = lineUpOf(replay.episode);
  return old.kind === lineUp.kind && old.game === lineUp.game && hasSamePlayers(old, lineUp) ? replay : null;
}
