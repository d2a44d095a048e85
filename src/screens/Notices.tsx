import { X } from "lucide-react";
import { useEffect } from "react";
import { downloadText } from "../../engine/input/fetch.ts";
import { giveUpOpening } from "../app/opening/open.ts";
import { dismissNotice, usePage } from "../app/page.ts";
import { IconButton } from "../ui/controls.tsx";
import { Message, Quoted } from "../ui/labels.tsx";

const INFO_MS = 6000;

/** Progress while fetching, and messages. An error stays until it is dismissed or put right. */
export function Notices() {
  const opening = usePage((page) => page.opening);
  const notice = usePage((page) => page.notice);
  useEffect(() => {
    if (notice?.tone !== "info" || notice.undo) return;
    const timer = setTimeout(dismissNotice, INFO_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <div className="notices">
      {opening && (
        <div className="card notice loading" role="status">
          <p className="row spread">
            <span className="clipped">
              Opening <Quoted text={opening.name} />
            </span>
            <button className="link" onClick={giveUpOpening}>
              Cancel
            </button>
          </p>
          <progress
            aria-label="Opening"
            value={opening.total ? opening.received / opening.total : undefined}
          />
          {opening.received > 0 && <p className="muted">{downloadText(opening.received, opening.total)}</p>}
        </div>
      )}
      {notice && (
        <div className={`card row notice ${notice.tone}`} role={notice.tone === "error" ? "alert" : "status"}>
          <p>
            <Message text={notice.text} />
          </p>
          {notice.undo && (
            <button className="button small" data-once onClick={notice.undo}>
              Undo
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={dismissNotice} />
        </div>
      )}
    </div>
  );
}
