import { expect, test } from "vitest";
import { keyName } from "./key-names.ts";

test.each([
  ["Caps Lock", { key: "E", code: "KeyE" }, "e"],
  ["a Russian letter", { key: "у", code: "KeyE" }, "e"],
  ["a Russian letter on a symbol's key", { key: "Ю", code: "Period", shiftKey: true }, ">"],
  ["a Greek dead key", { key: "Dead", code: "BracketLeft" }, "["],
  ["Dvorak, by what it types", { key: "e", code: "KeyD" }, "e"],
  ["Option on a German Mac", { key: "[", code: "Digit5", altKey: true }, "["],
  ["AltGr on Windows", { key: "]", code: "Digit9", altKey: true, ctrlKey: true }, "]"],
  ["AltGr for a letter's other sign", { key: "€", code: "KeyE", altKey: true, ctrlKey: true }, ""],
  ["the browser's own Back", { key: "ArrowLeft", code: "ArrowLeft", altKey: true }, ""],
  ["the browser's own menu", { key: "d", code: "KeyD", altKey: true }, ""],
  ["Command and a Russian letter", { key: "Я", code: "KeyZ", metaKey: true, shiftKey: true }, "Ctrl+Shift+z"],
  ["Shift and Space", { key: " ", code: "Space", shiftKey: true }, "Shift+Space"],
])("%s", (_, press, name) => expect(keyName({ shiftKey: false, ...press })).toBe(name));
