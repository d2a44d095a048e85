import { readFileSync } from "node:fs";
import { exportPage } from "../../engine/link/page.ts";
import { openInput } from "../open-input.ts";
import { writeOutput } from "../io/output.ts";
import { isAmong } from "../io/protection.ts";
import { viewOf, type TickAndUnit } from "../shown.ts";
import { viewerFile } from "../server.ts";

export async function run(
  input: string,
  options: TickAndUnit & { output: string; force?: boolean },
): Promise<void> {
  const opened = await openInput(input);
  const template = readFileSync(viewerFile("standalone.html"), "utf8");
  const page = await exportPage(template, opened.replay, await viewOf(opened, options));
  await writeOutput(
    { path: options.output, content: "page", force: options.force, isInput: isAmong([input]) },
    page,
  );
}
