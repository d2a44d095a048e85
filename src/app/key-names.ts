const NAMED: Record<string, string> = { " ": "Space", ArrowLeft: "←", ArrowRight: "→" };

/** What the symbol keys give on a US keyboard, without and with Shift. */
const US_SYMBOLS: Record<string, string> = {
  Comma: ",<",
  Period: ".>",
  Slash: "/?",
  BracketLeft: "[{",
  BracketRight: "]}",
  Minus: "-_",
  Equal: "=+",
};

type Press = Pick<KeyboardEvent, "key" | "code" | "shiftKey" | "ctrlKey" | "altKey" | "metaKey">;

/** A key as the shortcuts name it. A Latin layout goes by what is typed, and any other by where the key is. */
export function keyName({ key, code, shiftKey, ctrlKey, altKey, metaKey }: Press): string {
  // Some layouts need Option for a symbol, or AltGr, which Windows reports as Ctrl and Alt together.
  if (altKey) return !metaKey && /^[!-~]$/.test(key) && !/[a-z\d]/i.test(key) ? key : "";
  const shift = shiftKey ? "Shift+" : "";
  const isForeign = /^([^ -~]\p{M}*|Dead|Process)$/u.test(key);
  const typed = isForeign
    ? (US_SYMBOLS[code]?.[Number(shiftKey)] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? "")
    : key;
  const plain = NAMED[typed] ?? (typed.length === 1 ? typed.toLowerCase() : typed);
  if (ctrlKey || metaKey) return `Ctrl+${shift}${plain}`;
  return typed in NAMED ? shift + plain : plain;
}
