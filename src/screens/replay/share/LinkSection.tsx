import { useCallback, useState } from "react";
import type { Replay } from "../../../../engine/core/replay.ts";
import { SAFE_LINK_LENGTH, type TalkChoice } from "../../../../engine/link/link.ts";
import { numeral } from "../../../../engine/text/prose.ts";
import type { State } from "../../../app/replay/state.ts";
import { Check, Segmented } from "../../../ui/controls.tsx";
import { CopyButton } from "../../../ui/CopyButton.tsx";
import { useLoaded } from "../../../ui/on-demand.tsx";
import { storage } from "../../../ui/storage.ts";
import { ownAddress, publicUrlOf, shareLink, viewerAddress, viewerIsLocal } from "./share-link.ts";

const VIEWER_KEY = "signalbox.viewer";

export function LinkSection({ state }: { state: State }) {
  const publicUrl = publicUrlOf(state.source);
  const [byUrl, setByUrl] = useState(publicUrl !== null);
  const [talk, setTalk] = useState<TalkChoice>("if-it-fits");
  const [toWatch, setToWatch] = useState(false);
  const [typedViewer, setTypedViewer] = useState(() => storage.getItem(VIEWER_KEY) ?? "");
  const publicViewer = viewerIsLocal ? viewerAddress(typedViewer) : null;
  const viewer = publicViewer ?? ownAddress;
  const link = useLoaded(
    useCallback(() => shareLink(state, viewer, byUrl, talk, toWatch), [state, viewer, byUrl, talk, toWatch]),
  );

  return (
    <section>
      <div className="row spread wrap">
        <h3 className="eyebrow">Link</h3>
        {publicUrl && (
          <Segmented
            label="Kind of link"
            value={byUrl}
            options={[
              [true, "Points to the replay"],
              [false, "Holds the episode"],
            ]}
            onChange={setByUrl}
          />
        )}
      </div>
      <textarea
        className="share-link code muted"
        aria-label="Link"
        readOnly
        rows={3}
        value={link?.url ?? ""}
        onFocus={(event) => event.target.select()}
      />
      <div className="row wrap">
        <CopyButton label="Copy link" primary text={() => link?.url ?? ""} />
        <span className="muted link-length">{link && `${numeral(link.url.length)} characters`}</span>
        {!state.other && (
          <Check checked={toWatch} onChange={setToWatch}>
            Plays from the start
          </Check>
        )}
        {(!byUrl || (state.versus && !publicUrlOf(state.versus.source))) && (
          <Check
            checked={link?.talk ?? talk === "always"}
            onChange={(on) => setTalk(on ? "always" : "never")}
          >
            Radio and notes
          </Check>
        )}
      </div>
      <p className="muted">
        {byUrl
          ? "The link fetches the replay from where you opened it."
          : contents(state.base, link?.talk ?? true)}
        {link && link.url.length > SAFE_LINK_LENGTH && " Some chat programs cut a link this long."}
      </p>
      {viewerIsLocal && (
        <label className={publicViewer ? "callout" : "callout warning-callout"}>
          {publicViewer
            ? "The link opens in this public viewer:"
            : "This viewer runs on your machine, so a teammate cannot click this link. They can paste it into their own Signalbox. Or save the page below, or name a public viewer:"}
          <input
            type="url"
            aria-label="Public viewer address"
            placeholder="https://example.org/signalbox/"
            value={typedViewer}
            onChange={({ target: { value } }) => {
              setTypedViewer(value);
              storage.setItem(VIEWER_KEY, value);
            }}
          />
          {!publicViewer && typedViewer.trim() !== "" && (
            <b role="status">That is not a web address, so the link does not use it.</b>
          )}
        </label>
      )}
    </section>
  );
}

function contents({ diverged }: Replay, talk: boolean): string {
  return [
    "The link holds the seed, settings, names and decisions; nothing is uploaded.",
    talk ? "" : "Radio, notes, latencies and failure details are left out.",
    diverged ? "The positions recorded after the failed check are left out." : "",
  ].join(" ");
}
