import { X } from "lucide-react";
import { useEffect } from "react";
import { setState, useStore } from "../../app/state/store.ts";
import { IconButton } from "../../ui/controls.tsx";
import { Quoted } from "../../ui/Prose.tsx";

const INFO_MS = 6000;
const dismiss = () => setState({ notice: null });

/** Progress while fetching, and messages. An error stays until it is dismissed or put right. */
export function Notices() {
  const loading = useStore((state) => state.loading);
  const notice = useStore((state) => state.notice);
  useEffect(() => {
    if (notice?.tone !== "info") return;
    const timer = setTimeout(dismiss, INFO_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <div className="notices">
      {loading && (
        <div className="notice loading" role="status">
          <p>
            Opening <Quoted text={loading.name} />
            {loading.received > 0 && (
              <span className="muted"> · {Math.round(loading.received / 1000)} kB</span>
            )}
          </p>
          <progress
            aria-label="Opening"
            value={loading.total ? loading.received / loading.total : undefined}
          />
        </div>
      )}
      {notice && (
        <div className={`notice ${notice.tone}`} role={notice.tone === "error" ? "alert" : "status"}>
          <p>
            <Quoted text={notice.text} />
          </p>
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
