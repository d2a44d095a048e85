import { Check, Copy, LoaderCircle } from "lucide-react";
import { useEffect, useState } from "react";

const CONFIRM_MS = 1800;

/** Copies text. Where the page may not use the clipboard, it shows the text, selected, instead. */
export function CopyButton(props: {
  label: string;
  text: () => string | Promise<string>;
  primary?: boolean;
}) {
  const [copied, setCopied] = useState(false);
  const [busy, setBusy] = useState(false);
  const [refused, setRefused] = useState<string | null>(null);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    const text = Promise.resolve(props.text());
    setBusy(true);
    try {
      // Safari allows a write only within the click, so it is handed a promise of the text. Firefox 126 takes none.
      if ("ClipboardItem" in window) {
        const blob = text.then((whole) => new Blob([whole], { type: "text/plain" }));
        await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      } else await navigator.clipboard.writeText(await text);
      setCopied(true);
      setRefused(null);
    } catch {
      setRefused(await text.catch(() => null));
    }
    setBusy(false);
  }

  const Icon = busy ? LoaderCircle : copied ? Check : Copy;
  return (
    <>
      <button
        type="button"
        className={props.primary ? "button primary" : "button"}
        aria-busy={busy}
        onClick={() => void copy()}
      >
        <Icon size={14} className={busy ? "spinning" : undefined} aria-hidden /> {props.label}
        <span className="visually-hidden" role="status">
          {copied && "Copied"}
        </span>
      </button>
      {refused !== null && (
        <label className="refused muted">
          The clipboard is not available here. Copy the selected text:
          <textarea readOnly rows={4} value={refused} ref={selectAll} />
        </label>
      )}
    </>
  );
}

function selectAll(field: HTMLTextAreaElement | null) {
  field?.focus();
  field?.select();
}
