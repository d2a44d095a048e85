import { FileCode, FileDown, Image, type LucideIcon } from "lucide-react";
import { useState } from "react";
import { writeReplay } from "../../../../engine/produce.ts";
import { exportPage } from "../../../../engine/link/page.ts";
import { messageOf } from "../../../../engine/core/errors.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { untouchedPage } from "../../../app/opening/embedded.ts";
import { isFramed } from "../../../app/opening/host.ts";
import { getState, type State } from "../../../app/state/store.ts";
import { Dialog } from "../../../ui/Dialog.tsx";
import { download } from "../../../ui/download.ts";
import { boardPicture } from "./board-picture.ts";
import { LinkSection } from "./LinkSection.tsx";
import { sharedParams } from "./share-link.ts";
import "./share.css";

export function ShareDialog() {
  // The moment is fixed when the dialog opens, even if play goes on behind it.
  const [state] = useState(getState);
  const replay = state.base?.replay;
  if (!replay) return null;
  return (
    <Dialog title={`Share ${state.edits.length > 0 ? "this what-if at " : ""}tick ${state.tick}`}>
      <LinkSection state={state} replay={replay} />
      <Files state={state} replay={replay} />
    </Dialog>
  );
}

function Files({ state, replay }: { state: State; replay: Replay }) {
  const [failure, setFailure] = useState("");
  const whatIf = state.versus ? null : state.other?.replay;
  const stem = `${replay.game}-${replay.episode.seed}${whatIf ? "-what-if" : ""}`;

  const page = async () => {
    const html = await exportPage(await viewerTemplate(), replay, await sharedParams(state, true));
    download(`${stem}.html`, new Blob([html], { type: "text/html" }));
  };
  const picture = async () => download(`${stem}-tick-${getState().tick}.png`, await boardPicture());
  const file = async ({ episode }: Replay) => {
    download(`${stem}.replay`, new Blob([new Uint8Array(await writeReplay({ episode }))]));
  };
  const saver = (Icon: LucideIcon, label: string, detail: string, save: () => Promise<void>) => (
    <button
      className="saver"
      onClick={() => void save().catch((error: unknown) => setFailure(messageOf(error)))}
    >
      <Icon size={18} aria-hidden />
      <b>{label}</b>
      <span className="muted">{detail}</span>
    </button>
  );

  return (
    <section>
      <h3 className="eyebrow">Files</h3>
      <div className="savers">
        {saver(FileCode, "Save the page", "One HTML file with viewer and replay. Opens offline.", page)}
        {saver(Image, "Save the board", "A PNG of the board as it is now.", picture)}
        {whatIf &&
          saver(FileDown, "Save the what-if", "A replay in the game's own format.", () => file(whatIf))}
      </div>
      {isFramed && (
        <p className="muted">
          The page around this viewer may block downloads. If so, open the link in a new tab.
        </p>
      )}
      {failure && (
        <p className="severe" role="alert">
          {failure}
        </p>
      )}
    </section>
  );
}

/** The whole viewer in one file. */
async function viewerTemplate(): Promise<string> {
  if (untouchedPage) return `<!doctype html>\n${untouchedPage.outerHTML}`;
  const response = await fetch("standalone.html");
  if (!response.ok)
    throw new Error(`This viewer's standalone.html could not be fetched (${response.status}).`);
  return response.text();
}
