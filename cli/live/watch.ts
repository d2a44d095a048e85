/** `--watch`: plays an episode again whenever its policy is saved, and tells the page. */
import { watch } from "chokidar";
import { debounce, isEqual, uniq } from "es-toolkit";
import { whatPoliciesLack } from "../../engine/actions/play.ts";
import { writeReplay } from "../../engine/actions/write.ts";
import { badSetting, messageOf } from "../../engine/core/errors.ts";
import type { Replay } from "../../engine/core/replay.ts";
import { LIVE } from "../../engine/input/live.ts";
import type { PolicyOptions } from "../../engine/policy/contract.ts";
import { inheritedAttempts } from "../../engine/policy/inheritance.ts";
import { writePolicyLog, type PolicyLog } from "../../engine/policy/log.ts";
import { playedOf, playedText } from "../../engine/report/rows/played.ts";
import { checkOutput, saveOutput, type Output } from "../io/output.ts";
import { STANDARD_STREAM, statsOf } from "../io/paths.ts";
import { note, noteLines } from "../io/print.ts";
import { filesBehind, isFile } from "../policy/source.ts";
import { withPolicies } from "../policy/trouble.ts";
import { showViewer, type ServerOptions } from "../server.ts";
import { Versions } from "./versions.ts";

export interface WatchOptions extends ServerOptions {
  watch?: boolean;
  timeout?: number;
}

interface Live {
  /** The policies, as they were typed. */
  policies: string[];
  play: (options: PolicyOptions) => Promise<Replay>;
  /** Where each version is saved, if anywhere. */
  output?: Output;
  /** What a what-if is made from. The first version is measured against it. */
  parent?: { replay: Replay; log: PolicyLog | null };
}

/** An editor may save in two writes, and the watcher reports only the first of any 50 ms. */
const SETTLE_MS = 55;

/** Returns once the viewer is served. The watching goes on until the process ends. */
export async function playLive(live: Live, options: WatchOptions): Promise<void> {
  const { output, parent } = live;
  const scriptOf = (policy: string) => [...filesBehind(policy).keys()].slice(0, 1);
  // A baseline's name reads as the path of a file that is missing.
  const policies = live.policies.filter((policy) => scriptOf(policy).some(isFile));
  const scripts = uniq(policies.flatMap(scriptOf));
  const read = () => ({
    contents: new Map(policies.flatMap((policy) => [...filesBehind(policy)])),
    // A save that changes nothing counts too, since a policy may read other files, such as a prompt.
    savedAt: scripts.map((path) => statsOf(path)?.mtimeMs),
  });
  if (policies.length === 0)
    throw badSetting(
      "There is nothing to watch. Name a policy of your own: a module, or a command that runs a script.",
    );
  if (output?.path === STANDARD_STREAM) throw badSetting("With --watch, give -o a file, or leave it out.");
  if (output) await checkOutput(output);

  // Python's cache takes two saves of one length in one second for the same.
  process.env.PYTHONDONTWRITEBYTECODE = "1";

  const page = new Versions(scripts);
  if (parent) page.startFrom(parent.replay.title, await writeReplay(parent.replay));
  let running: { files: ReturnType<typeof read>; lifetime: AbortController } | undefined;

  function playIfChanged(): void {
    const files = read();
    // A file that has gone is watched still, since an editor may be about to put it back.
    watcher.add([...files.contents.keys()]);
    if (isEqual(files, running?.files)) return;
    running?.lifetime.abort();
    running = { files, lifetime: new AbortController() };
    void playVersion(live, options.timeout, page, running.lifetime.signal).then(playIfChanged);
  }

  await showViewer(page.routes, new URLSearchParams({ layout: "single", [LIVE]: "1" }), options);
  const watcher = watch([], { ignoreInitial: true, atomic: false })
    .on("all", debounce(playIfChanged, SETTLE_MS))
    .on("error", (error) => note(`A file cannot be watched: ${messageOf(error)}`));
  playIfChanged();
}

async function playVersion(
  { play, output, parent }: Live,
  timeout: number | undefined,
  page: Versions,
  signal: AbortSignal,
) {
  try {
    const { result, attempts, summary } = await withPolicies(
      { timeout, keepsLog: true, signal },
      (policies) =>
        play({
          ...policies,
          onTurn: (turn) => signal.aborted || page.tell({ playing: turn }),
        }),
    );
    const file = await writeReplay(result);
    const log = writePolicyLog(result, [
      ...(parent ? inheritedAttempts(result, parent.log) : []),
      ...attempts,
    ]);
    signal.throwIfAborted();
    if (output) await saveOutput(output, file, log);
    page.show(output?.path, result, file, log);
    if (parent) (await whatPoliciesLack(result, parent.log)).forEach(note);
    summary.sumUp("the page");
    note(playedText([playedOf(output?.path ?? "", result)]));
  } catch (error) {
    if (signal.aborted) return;
    page.tell({ playing: null, error: messageOf(error) });
    noteLines(messageOf(error));
  }
}
