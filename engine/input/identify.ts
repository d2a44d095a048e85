import { InputError, type ProblemCode } from "../core/errors.ts";
import { decodeText } from "../text/decode.ts";

const HEAD_BYTES = 16 * 1024;
const OPEN_A_REPLAY = "Open the episode's .replay file instead.";
const OTHER_GAME = "This is a replay of another game. Open it in that game's own viewer.";

/** What people bring by mistake, told by how it starts. The first match counts. */
const LOOKALIKES: [start: RegExp, code: ProblemCode, message: string][] = [
  [/^$/, "empty", "This file is empty. Download it again."],
  [/^(C|CO|COW|COWL|COWLD.{0,2})$/, "truncated", "This file is cut off in its header. Download it again."],
  [
    // A Flatland replay, gzip or zlib, which is found here only if it had to be decoded first.
    // eslint-disable-next-line no-control-regex -- gzip starts with one.
    /^(COWLDFLT|\x1f|x[^ -~\s])/,
    "malformed",
    "This binary file was saved as text, as PowerShell's > does in UTF-16, which spoils it. Download it again straight to a file, with -o or -OutFile.",
  ],
  [/^COWLD/, "other-game", OTHER_GAME],
  [
    /^version https:\/\/git-lfs/,
    "not-a-replay",
    "This is a Git LFS pointer, not the replay that it stands for. Run `git lfs pull`, or download the raw file.",
  ],
  [
    /^<[^]*<Code>(AccessDenied|ExpiredToken|SignatureDoesNotMatch)</,
    "not-a-replay",
    "This is an XML error page that says access was denied: the replay is private, or its address has expired. Download it again with `coworld replays`.",
  ],
  [
    /^<[^]*\sid="signalbox-replay"/,
    "not-a-replay",
    "This is a page of Signalbox's own, not a replay file. Open it in a browser.",
  ],
  [
    /^<(?=[^]*<(html|head|body|title|h1)\b|!doctype html|html)/i,
    "not-a-replay",
    "This is an HTML page, not a replay: probably an error or sign-in page, or a page about the replay. Use the address of the .replay file itself, or download it with `coworld replays`.",
  ],
  [
    /^</,
    "not-a-replay",
    "This is an XML document, probably a server's error page, and not a replay. Check the address and download the replay again.",
  ],
  [
    /^(PK[^ -~]{2}|[^]{257}ustar)/,
    "not-a-replay",
    "This is a zip or tar archive, not one replay. Open it on its own as a folder, or unpack it.",
  ],
  [
    // bzip2, xz, zstd, 7z and rar. What is no UTF-8 has been decoded as U+FFFD.
    /^(BZh\d1AY|\uFFFD7zXZ|\(\uFFFD\/\uFFFD|7z\uFFFD\uFFFD'|Rar!)/,
    "not-a-replay",
    "This is packed in a way that Signalbox does not read: only zip, tar and gzip open. Unpack it, and open what is inside.",
  ],
  [
    /^(https?|s3):\/\/\S+\s*$/,
    "not-a-replay",
    "This file holds an address, not a replay. Give Signalbox the address itself.",
  ],
  [
    /^[^[{][^]{0,500}?\{\s*"protocol"\s*:\s*"[^"]*replay/,
    "malformed",
    "This replay has other text in front of its JSON, such as a comment or a code fence. Remove all but the JSON.",
  ],
  [
    /^[[{][^]*"(episode_request_id|replay_url|replays)"\s*:/,
    "not-a-replay",
    "This is an index of episodes, not a replay. Open the .replay files that it lists, or their folder.",
  ],
  [/^\{[^]*"protocol"\s*:\s*"[^"]*replay/, "other-game", OTHER_GAME],
  [
    /^\{[^]*"scores"\s*:/,
    "not-a-replay",
    `This is a results file: it has an episode's scores but not its decisions. ${OPEN_A_REPLAY}`,
  ],
  [
    /^\{\s*"(error|errors|detail|message)"\s*:/,
    "not-a-replay",
    "This is a server's error message in JSON, not a replay. Check the address and download the replay again.",
  ],
];

/** Says what a file is, when no game claims it. */
export function identify(bytes: Uint8Array): InputError {
  const head = decodeText(bytes.subarray(0, HEAD_BYTES)).trimStart();
  const lookalike = LOOKALIKES.find(([start]) => start.test(head));
  if (lookalike) return new InputError(lookalike[1], lookalike[2]);

  const isJson = /^[[{]/.test(head);
  if (isJson && !/[\]}]/.test(decodeText(bytes).trimEnd().slice(-1))) {
    return new InputError("truncated", "This JSON file is cut off. Download it again.");
  }
  const kind = isJson ? "JSON file" : "file";
  return new InputError(
    "not-a-replay",
    `This ${kind} is not a replay that Signalbox knows. ${OPEN_A_REPLAY}`,
  );
}
