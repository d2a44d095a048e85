/** What `ask` and `explain --turn` both print of a turn. */
import { formatEdit, type Edit } from "../../core/edit.ts";
import type { Attempt } from "../../policy/log.ts";
import { bullets, codeBlock, markdown, paragraphs, section } from "../../text/markdown.ts";
import { counted } from "../../text/prose.ts";

const labelled = (label: string, text: string | null | undefined): string =>
  text ? paragraphs(`${label}:`, codeBlock(text)) : "";

export const editsMarkdown = (edits: Edit[]): string =>
  edits.map((edit) => `\`${formatEdit(edit)}\``).join(" ");

/** A turn's part of the policy log. */
export const attemptsMarkdown = (attempts: Attempt[]): string =>
  paragraphs(
    ...attempts.map(({ policy, attempt, ms, error, rejected, output, outputCut, reply, notes }) =>
      section(
        markdown(`${policy}, attempt ${attempt}, ${ms} ms`),
        paragraphs(
          error ? markdown(error.message) : "",
          error?.stack ? codeBlock(error.stack) : "",
          bullets(rejected.map(markdown)),
          labelled("Printed", output),
          outputCut > 0 ? `Its output is cut here: it printed ${counted(outputCut, "more character")}.` : "",
          labelled("Raw reply", reply),
          labelled("Notes", notes),
        ),
      ),
    ),
  );
