import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { HOSTILE } from "../testing/subjects.ts";
import { markdown, table } from "./markdown.ts";
import { terminalJson, terminalText } from "./terminal.ts";

const renderer = new MarkdownIt({ html: true });
const { escapeHtml } = renderer.utils;
const PIECES = [..."\\`*_[]()<>~|#+-=!&;:.1a \n\u001b\u202e", "&amp;", "<b>", "://", "www.", "---"];
const markup = fc
  .string({ unit: fc.constantFrom(...PIECES), minLength: 1 })
  .filter((text) => text.trim() !== "");

test("any text renders as itself, in a paragraph and in a table", () => {
  fc.assert(
    fc.property(markup, (text) => {
      const shown = escapeHtml(terminalText(text.trim()));
      expect(renderer.render(markdown(text))).toBe(`<p>${shown}</p>\n`);
      expect(renderer.render(table(["a"], [[text]]))).toContain(`<td>${shown}</td>`);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("ordinary text is left readable", () => {
  const text = "main_a, seed 42: T21 (Delta) was 38 ticks late & lost 1.5%";
  expect(markdown(text)).toBe(text);
});

test("a terminal is given nothing to obey", () => {
  expect(terminalText("a\u001b[2J\u009b\u202eb\r\nשלום")).toBe("a\\u001b[2J\\u009b\\u202eb שלום");
  expect(terminalJson(HOSTILE)).toMatch(/^[ -~]*$/);
  expect(JSON.parse(terminalJson(HOSTILE))).toBe(HOSTILE);
});

test("only a number short enough to start a list is escaped, so a long one costs nothing", () => {
  expect(markdown("123456789. x")).toBe("123456789\\. x");
  const long = `${"7".repeat(1_000_000)}. x`;
  expect(markdown(long) === long).toBe(true);
});
