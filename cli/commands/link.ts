import { isLocalUrl } from "../../engine/input/url-privacy.ts";
import { episodeLink, SAFE_LINK_LENGTH, type TalkChoice } from "../../engine/link/link.ts";
import { InputError } from "../../engine/core/errors.ts";
import { openInput } from "../open-input.ts";
import { note, print } from "../io/print.ts";
import { viewOf, type TickAndUnit } from "../shown.ts";
import { DEFAULT_PORT } from "../options.ts";

interface Options extends TickAndUnit {
  base?: string;
  talk: TalkChoice;
}

export async function run(input: string, options: Options): Promise<void> {
  const base = options.base || `http://127.0.0.1:${DEFAULT_PORT}/`;
  if (!/^(https?|file):\/\//i.test(base) || !URL.canParse(base)) {
    throw new InputError(
      "bad-address",
      "The base is not a viewer's address. Give a whole URL, such as https://example.org/viewer/.",
    );
  }
  const opened = await openInput(input);
  const { url, talk } = await episodeLink(opened.replay, base, await viewOf(opened, options), options.talk);
  await print(url);

  if (!talk && options.talk === "if-it-fits")
    note("Radio and notes did not fit, and are left out. --talk always puts them in.");
  if (url.length > SAFE_LINK_LENGTH) {
    note(
      `The link is ${url.length} characters long, and chat programs may cut it. \`signalbox export\` makes one file instead.`,
    );
  }
  if (isLocalUrl(base)) {
    note(
      "This link opens only where a viewer runs at that address (`signalbox view`), or when pasted into any Signalbox page. For a teammate, give a hosted viewer's address in --base or SIGNALBOX_VIEWER, or use `signalbox export`.",
    );
  }
}
