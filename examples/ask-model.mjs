// A policy for either game that asks a model. MODEL is a command that reads a prompt and prints the answer,
// and PROMPT is the file that holds your instructions.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const { MODEL, PROMPT } = process.env;
if (!MODEL || !PROMPT) throw new Error("Set MODEL to a command, and PROMPT to a file.");
const prompt = readFileSync(PROMPT, "utf8");

/** @type {import("signalbox").FlatlandPolicy & import("signalbox").GridlockPolicy} */
export default (view, { briefing, failure }) => {
  // The games remind a retry too.
  const reminder = failure
    ? `Your last attempt could not be used (${failure}). Reply with one JSON object.`
    : "";
  const input = [prompt, JSON.stringify({ briefing, view }), reminder].join("\n\n");
  // execSync's error would repeat the command, which may hold a key.
  const { status, stdout, stderr } = spawnSync(MODEL, { input, shell: true, encoding: "utf8" });
  process.stderr.write(stderr);
  if (status !== 0) throw new Error(`MODEL ended with status ${status}.`);
  return stdout;
};
