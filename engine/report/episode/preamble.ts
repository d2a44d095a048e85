/** No report goes out without saying how far its episode can be trusted. */
import type { Replay } from "../../core/replay.ts";
import { trustOf } from "../../core/trust.ts";
import { markdown, paragraphs } from "../../text/markdown.ts";
import { counted } from "../../text/prose.ts";

const trustMarkdown = (replay: Replay): string => trustOf(replay).lines.map(markdown).join(" ");

/** Says which episode this is and how far it can be trusted. */
export function preamble(replay: Replay): string {
  const { map, variant, seed } = replay.episode;
  const title = `${replay.rules.title}: ${map}, ${variant}, seed ${seed}, ${counted(replay.ticks, "tick")}`;
  return paragraphs(`# ${markdown(title)}`, trustMarkdown(replay));
}

/** Says what a change starts from, unless that is a verified recording. */
export const startMarkdown = (replay: Replay): string =>
  trustOf(replay).kind === "verified"
    ? ""
    : `About the episode that this starts from: ${trustMarkdown(replay)}`;
