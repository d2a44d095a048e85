import { useState, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import { numeral } from "../../../../engine/text/prose.ts";
import { useController, useReplay, useSelect } from "../../../app/hooks.ts";
import { tell } from "../../../app/page.ts";
import { clockEnd } from "../../../app/replay/state.ts";

/** Digits, which may be grouped in threes as any country groups them. */
const TICK = /^(\d+|\d{1,3}([,.'’\s]\d{3})+)$/;

/** Where the playhead is, and a place to type where it should be. */
export function TickField() {
  const replay = useReplay();
  const { seek } = useController().playback;
  const tick = useSelect((state) => state.panelTick);
  const end = useSelect(clockEnd);
  /** While the field has the focus it is the user's, and play does not rewrite it. */
  const [draft, setDraft] = useState<{ text: string; typed: boolean; refused?: boolean } | null>(null);

  function go(typed: string): boolean {
    const text = typed.normalize("NFKC").trim();
    if (!TICK.test(text)) {
      tell(`${text ? `“${text.slice(0, 20)}” is not a tick. ` : ""}Type a whole number from 0 to ${end}.`);
      return false;
    }
    const wanted = Number(text.replace(/\D/g, ""));
    if (wanted > end) tell(`The episode ends at tick ${end}.`);
    seek(wanted);
    return true;
  }

  function onKeyDown({ key, currentTarget: { value } }: KeyboardEvent<HTMLInputElement>): void {
    if (key !== "Enter" && key !== "Escape") return;
    if (key === "Enter" && !go(value)) return setDraft({ text: value, typed: true, refused: true });
    flushSync(() => setDraft(null));
    // From the scrubber, the keys drive playback.
    document.querySelector<HTMLElement>("[data-scrubber]")?.focus();
  }

  return (
    <div className="position">
      <span className="muted word">tick</span>
      <input
        aria-label="Go to tick"
        aria-invalid={draft?.refused}
        inputMode="numeric"
        value={draft?.text ?? tick}
        style={{ width: `calc(${Math.max(2, String(end).length) * 1.1}ch + 16px)` }}
        onFocus={({ target }) => {
          setDraft({ text: target.value, typed: false });
          target.select();
        }}
        onChange={({ target }) => setDraft({ text: target.value, typed: true })}
        onKeyDown={onKeyDown}
        onBlur={() => {
          if (draft?.typed) go(draft.text);
          setDraft(null);
        }}
      />
      <span className="muted">/ {numeral(end)}</span>
      <span className="muted turn">
        turn <b>{replay.turnAt(tick, end)}</b>
      </span>
    </div>
  );
}
