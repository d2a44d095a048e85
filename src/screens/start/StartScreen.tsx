import { FileUp, FolderUp } from "lucide-react";
import { useEffect, useState } from "react";
import { embeddedJson, reportReady } from "../../app/host.ts";
import { chooseFiles, openFiles, openText } from "../../app/intake/intake.ts";
import { fromSource } from "../../app/opening/load.ts";
import { showReplay } from "../../app/opening/open.ts";
import { closeDialog } from "../../app/page.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { Notices } from "../Notices.tsx";
import SAMPLES from "./samples.json" with { type: "json" };
import "./start.css";

export function StartScreen() {
  useEffect(reportReady, []);
  return (
    <main className="start">
      <div className="stack">
        <div className="stack">
          <h1>Find out why it jammed.</h1>
          <p className="lead muted">
            Signalbox is a replay debugger for Flatland and Gridlock. It re-simulates your episode bit for
            bit, so you can step through any tick, ask any train or van why it stands still, try a fix and
            share the moment.
          </p>
        </div>
        <Opener />
        <Samples />
      </div>
    </main>
  );
}

export function OpenDialog() {
  return (
    <Dialog title="Open a replay" onClose={closeDialog}>
      <Opener />
      {/* It stays open until a typed address has opened, and nothing behind it can be clicked. */}
      <Notices />
      <Samples />
    </Dialog>
  );
}

function openSample(name: string): void {
  closeDialog();
  void showReplay(fromSource({ replay: `samples/${name}.replay.gz` }));
}

function Samples() {
  // An exported page is one file, with no samples beside it.
  if (embeddedJson || location.protocol === "file:") return null;
  return (
    <section className="stack">
      <h2 className="eyebrow">Or try a sample</h2>
      <div className="samples">
        {SAMPLES.map(({ name, title, detail }) => (
          <button key={name} onClick={() => openSample(name)}>
            <picture>
              <source srcSet={`thumbnails/${name}-light.webp`} media="(prefers-color-scheme: light)" />
              <img src={`thumbnails/${name}-dark.webp`} alt="" width={480} height={270} />
            </picture>
            <b>{title}</b>
            <span className="muted">{detail}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

/** Every way to bring a replay in. */
function Opener() {
  const [text, setText] = useState("");
  const openTyped = () => text.trim() && openText(text);

  return (
    <div className="stack opener">
      <p>
        <b>Drop a replay or a whole folder anywhere.</b>{" "}
        <span className="muted">It is read in this browser, and nothing is uploaded.</span>
      </p>
      <div className="row wrap">
        <button className="button primary" onClick={() => chooseFiles("many", openFiles)}>
          <FileUp size={15} aria-hidden /> Choose files
        </button>
        <button className="button" onClick={() => chooseFiles("folder", openFiles)}>
          <FolderUp size={15} aria-hidden /> Choose a folder
        </button>
      </div>
      {/* Not a form: a sandboxed frame may not submit one. */}
      <div className="row">
        <input
          className="grow"
          aria-label="Address of a replay"
          placeholder="Paste a URL or a link"
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => event.key === "Enter" && openTyped()}
        />
        <button className="button" onClick={openTyped}>
          Open link
        </button>
      </div>
    </div>
  );
}
