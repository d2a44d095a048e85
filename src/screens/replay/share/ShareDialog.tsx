import { FileCode, FileDown, Image, type LucideIcon } from "lucide-react";
import { useState } from "react";
import { messageOf } from "../../../../engine/core/errors.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { exportPage } from "../../../../engine/link/page.ts";
import { writeReplay } from "../../../../engine/actions/write.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { untouchedPage } from "../../../app/host.ts";
import { closeDialog } from "../../../app/page.ts";
import { isStale, type State } from "../../../app/replay/state.ts";
import { Dialog } from "../../../ui/Dialog.tsx";
import { download, isFramed } from "../../../ui/dom.ts";
import { boardPicture } from "./board-picture.ts";
import { ClipSection } from "./ClipSection.tsx";
import { CopyDiagnosis } from "./CopyDiagnosis.tsx";
import { LinkSection } from "./LinkSection.tsx";
import { fileStem, sharedParams } from "./share-link.ts";
import "./share.css";

/** It waits for a what-if that is being made, or its files would be of the one before. */
export function ShareDialog() {
  return useSelect((state) => state.scanning === null && !isStale(state)) && <SharedMoment />;
}

function SharedMoment() {
  const [state] = useState(useController().state);
  return (
    <Dialog
      title={`Share ${state.edits.length > 0 ? "this what-if at " : ""}tick ${state.tick}`}
      onClose={closeDialog}
    >
      <LinkSection state={state} />
      <section>
        <h3 className="eyebrow">For an issue or a prompt</h3>
        <div className="row wrap">
          <CopyDiagnosis />
        </div>
      </section>
      <Files state={state} />
      <ClipSection state={state} />
    </Dialog>
  );
}

function Files({ state }: { state: State }) {
  const controller = useController();
  const replay = state.base;
  const [failure, setFailure] = useState("");
  const whatIf = state.versus ? null : state.other;
  const stem = fileStem(state);

  const page = async () => {
    const html = await exportPage(
      await viewerTemplate(),
      replay,
      await sharedParams(state, { byUrl: false, talk: true }),
    );
    download(`${stem}.html`, new Blob([html], { type: "text/html" }));
  };
  const picture = async () =>
    download(`${stem}-tick-${controller.state.tick}.png`, await boardPicture(controller));
  const file = async (saved: Replay) =>
    download(`${stem}.replay`, new Blob([new Uint8Array(await writeReplay(saved))]));
  const saver = (Icon: LucideIcon, label: string, detail: string, save: () => Promise<void>) => (
    <button
      className="tile saver"
      onClick={() =>
        void save()
          .then(() => "", messageOf)
          .then(setFailure)
      }
    >
      <Icon size={18} aria-hidden />
      <b>{label}</b>
      <span className="muted">{detail}</span>
    </button>
  );

  return (
    <section>
      <h3 className="eyebrow">Files</h3>
      <div className="row wrap">
        {saver(FileCode, "Save the page", "One HTML file with viewer and replay. Opens offline.", page)}
        {saver(Image, "Save the board", "A PNG of this tick, without what is drawn over the board.", picture)}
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
