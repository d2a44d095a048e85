import { InputError } from "../core/errors.ts";
import { shareableUrl } from "./url-privacy.ts";
import { VIEW_KEYS } from "./view.ts";

/** Where an episode is. `params` is the view that a Signalbox link asks for. */
export type Address =
  | { kind: "url"; url: string; params: URLSearchParams }
  | { kind: "episode"; data: string; params: URLSearchParams };

export const SOURCE_KEYS = ["replay", "episode", "file", "batch"];
/** A second replay goes with the view. */
const PASSED_ON = new Set([...VIEW_KEYS, "versus-episode"]);

const MOST_NESTED_LINKS = 4;
const EPISODE_ID = /ereq_[\w-]+$/;

const downloadAdvice = (id = "EPISODE_ID") =>
  `Download it with \`coworld xp-request download ${id} --include replay -d FOLDER\`, and open the folder.`;

export const isEpisodeId = (text: string): boolean => EPISODE_ID.exec(text)?.index === 0;

const badAddress = (message: string) => new InputError("bad-address", message);

/** Makes sense of whatever a user pastes. With `base`, relative URLs are allowed. */
export function parseAddress(text: string, base?: string): Address {
  let target = text.trim().replace(/^[<"'`](.*)[>"'`]$/s, "$1");
  let view: URLSearchParams | undefined;
  for (let depth = 0; depth < MOST_NESTED_LINKS; depth++) {
    const url = toUrl(target, base);
    const params = linkParams(url);
    if (params) view ??= viewParams(params);
    else if (isPage(url)) checkNotCut(url);

    const data = params?.get("episode");
    if (typeof data === "string") return { kind: "episode", data, params: view ?? new URLSearchParams() };
    const inner = params?.get("replay") ?? url.searchParams.get("replay_uri");
    if (inner === null) return { kind: "url", url: replayUrl(url), params: view ?? new URLSearchParams() };
    [target, base] = [inner, url.href];
  }
  throw badAddress("This link only leads to other links. Paste the address of the replay itself.");
}

/** The parameters that describe the view. Anything else might be a credential, and is not passed on. */
export const viewParams = (params: URLSearchParams): URLSearchParams =>
  new URLSearchParams(
    [...params].filter(([name, value]) => PASSED_ON.has(name) || (name === "versus" && shareableUrl(value))),
  );

/** The fragment's parameters, then the query's. A fragment that names what to open hides any other source. */
export function addressParams({ hash, search }: Pick<URL, "hash" | "search">): URLSearchParams {
  const fragment = new URLSearchParams(hash.slice(1));
  const hidden = [...fragment.keys(), ...(SOURCE_KEYS.some((key) => fragment.has(key)) ? SOURCE_KEYS : [])];
  const query = [...new URLSearchParams(search)].filter(([name]) => !hidden.includes(name));
  return new URLSearchParams([...fragment, ...query]);
}

function toUrl(text: string, base: string | undefined): URL {
  if (isEpisodeId(text)) throw badAddress(`This is an episode's id, not an address. ${downloadAdvice(text)}`);
  if (text !== "" && URL.canParse(text, base)) return new URL(text, base);
  throw badAddress("This is not an address. Paste a replay's URL, a watch link or a Signalbox link, whole.");
}

const isPage = ({ pathname }: URL) => /(\/|\.html?)$/.test(pathname);

/** For a viewer's address that names nothing to open. What to open comes last, so a cut may leave only the view. */
export function checkNotCut(url: Pick<URL, "hash" | "search">): void {
  const params = addressParams(url);
  const empty = SOURCE_KEYS.find((key) => params.get(key) === "");
  const startsOurKey = (key: string) => [...PASSED_ON, ...SOURCE_KEYS].some((ours) => ours.startsWith(key));
  const isCut = [...new URLSearchParams(url.hash.slice(1))].some(([key, value]) =>
    value ? PASSED_ON.has(key) : startsOurKey(key),
  );
  if (!empty && !isCut) return;
  const problem = empty ? `has nothing after ${empty}=` : "ends before it names a replay";
  throw new InputError(
    "bad-link",
    `This link ${problem}, so it is probably cut short. Copy the whole link again, or ask for the replay file.`,
  );
}

/** A Signalbox link's parameters. Null for any other URL. */
function linkParams(url: URL): URLSearchParams | null {
  const sourceIn = (params: URLSearchParams) => params.get("episode") ?? params.get("replay");
  if (sourceIn(new URLSearchParams(url.hash.slice(1))) !== null) return addressParams(url);
  // A file server may have parameters of the same names, as in /download?episode=12.
  const source = sourceIn(url.searchParams);
  const isLink = source !== null && (isPage(url) || /[/.]|.{100}/.test(source));
  return isLink ? addressParams(url) : null;
}

function replayUrl(url: URL): string {
  if (url.protocol === "s3:") {
    return toUrl(`https://${url.host}.s3.amazonaws.com${url.pathname}`, undefined).href;
  }
  if (url.protocol === "conductor:") {
    throw badAddress(`A conductor: address works only through the platform's own API. ${downloadAdvice()}`);
  }
  const isPlatformPage = /^(www\.)?softmax\.com$/.test(url.hostname) && !url.pathname.includes(".");
  if (isPlatformPage || url.searchParams.get("detail")?.startsWith("episode-request:")) {
    const id = EPISODE_ID.exec(url.searchParams.get("detail") ?? "")?.[0];
    throw badAddress(
      `This is the address of an episode's or a game's page, which holds no replay. ${downloadAdvice(id)} A watch link, which has replay_uri= in it, opens as it is.`,
    );
  }
  checkFetchable(url);
  url.hash = "";
  return url.href;
}

export function checkFetchable({ protocol, username, password }: URL): void {
  if (protocol !== "http:" && protocol !== "https:") {
    throw badAddress(
      `Signalbox fetches only http and https addresses, and this one starts with ${protocol.slice(0, 20)} instead. Save the replay, and open the file.`,
    );
  }
  if (username || password) {
    throw badAddress(
      "This address has a user name or password in it, and Signalbox never sends credentials. Download the replay, and open the file.",
    );
  }
}
