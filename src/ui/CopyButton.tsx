import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";

const CONFIRM_MS = 1800;

/** Copies text. Where the page may not use the clipboard, it shows the text, selected, instead. */
export function CopyButton(props: {
  label: string;
  text: () => string | Promise<string>;
  primary?: boolean;
}) {
  const [copied, setCopied] = useState(false);
  const [refused, setRefused] = useState<string | null>(null);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    const text = await props.text();
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      setRefused(text);
    }
  }

  const Icon = copied ? Check : Copy;
  return (
    <>
      <button
        type="button"
        className={props.primary ? "button primary" : "button"}
        onClick={() => void copy()}
      >
        <Icon size={14} aria-hidden /> {props.label}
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
