import { ArrowLeft, CircleHelp, FolderOpen, Share2 } from "lucide-react";
import { useReplay } from "../app/hooks.ts";
import { goHome, goToTable } from "../app/intake/route.ts";
import { showDialog, usePage } from "../app/page.ts";
import { episodeTitle } from "../app/replay/state.ts";
import { IconButton } from "../ui/controls.tsx";
import { LiveBadge } from "./Live.tsx";
import { YouPicker } from "./replay/scores/YouPicker.tsx";
import { VerificationBadge } from "./replay/VerificationBadge.tsx";
import "./shell.css";

export function Header() {
  const controller = usePage((page) => page.controller);
  const table = usePage((page) => page.table);

  return (
    <header className="row header">
      <button className="row brand" onClick={goHome} aria-label="Signalbox: go to the start page">
        <svg viewBox="4 0 16 24" aria-hidden>
          <rect x="5" y="1" width="14" height="22" rx="7" fill="var(--line)" />
          <circle cx="12" cy="8" r="3.2" fill="var(--severe)" />
          <circle cx="12" cy="16" r="3.2" fill="var(--good)" />
        </svg>
        <span className={controller ? "wide-only" : undefined}>Signalbox</span>
      </button>
      {controller && table && (
        <IconButton icon={ArrowLeft} label="Back to the table" text onClick={() => goToTable(table)} />
      )}
      {controller && <Heading />}
      <LiveBadge />
      <div className="header-actions">
        {controller && <YouPicker />}
        <IconButton icon={FolderOpen} label="Open" text onClick={() => showDialog("open")} />
        {controller && <IconButton icon={Share2} label="Share" keys="s" text onClick={controller.share} />}
        <IconButton icon={CircleHelp} label="Keys" keys="?" onClick={() => showDialog("help")} />
      </div>
    </header>
  );
}

function Heading() {
  const replay = useReplay();
  const title = episodeTitle(replay);

  return (
    <>
      <title>{`${title} · Signalbox`}</title>
      <h1 className="clipped" title={title}>
        {replay.rules.title}
        <span className="muted medium-only">{title.slice(replay.rules.title.length)}</span>
      </h1>
      <VerificationBadge replay={replay} />
    </>
  );
}
