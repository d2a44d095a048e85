import { CircleHelp, FolderOpen, Share2 } from "lucide-react";
import { useEffect } from "react";
import { goHome } from "../../app/opening/route.ts";
import { episodeTitle } from "../../app/state/run.ts";
import { focusedRun, setState, useStore } from "../../app/state/store.ts";
import { IconButton } from "../../ui/controls.tsx";
import { VerificationBadge } from "./VerificationBadge.tsx";
import "./shell.css";

export function Header() {
  const run = useStore(focusedRun);
  const title = run && episodeTitle(run);
  useEffect(() => {
    document.title = title ? `${title} · Signalbox` : "Signalbox";
  }, [title]);

  return (
    <header className="header">
      <button className="brand" onClick={goHome} aria-label="Signalbox: go to the start page">
        <svg viewBox="4 0 16 24" aria-hidden>
          <rect x="5" y="1" width="14" height="22" rx="7" fill="var(--line)" />
          <circle cx="12" cy="8" r="3.2" fill="var(--severe)" />
          <circle cx="12" cy="16" r="3.2" fill="var(--good)" />
        </svg>
        <span className={run ? "wide-only" : undefined}>Signalbox</span>
      </button>
      {run && (
        <>
          <h1 title={title ?? undefined}>
            {run.timeline.rules.title}
            <span className="muted medium-only">
              {" "}
              · {run.timeline.episode.map} · seed {String(run.timeline.episode.seed)}
            </span>
          </h1>
          <VerificationBadge run={run} />
        </>
      )}
      <div className="header-actions">
        <IconButton icon={FolderOpen} label="Open" text onClick={() => setState({ dialog: "open" })} />
        {run && (
          <IconButton
            icon={Share2}
            label="Share"
            keys="s"
            text
            onClick={() => setState({ dialog: "share" })}
          />
        )}
        <IconButton icon={CircleHelp} label="Keys" keys="?" onClick={() => setState({ dialog: "help" })} />
      </div>
    </header>
  );
}
