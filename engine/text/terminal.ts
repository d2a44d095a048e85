/** Characters that move the cursor, start an escape sequence or reorder their neighbours. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

const codeOf = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** One line that a terminal shows and does not obey. What would act on it is spelled out, as `\u001b`. */
export const terminalText = (text: string): string => text.replace(/[\t\r\n]+/g, " ").replace(UNSAFE, codeOf);

/** JSON on one line. `JSON.stringify` alone lets C1 controls and bidi overrides through. */
export const terminalJson = (value: unknown): string => JSON.stringify(value).replace(UNSAFE, codeOf);
