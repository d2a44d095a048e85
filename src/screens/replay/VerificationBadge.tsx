import { CircleDashed, GitBranch, ShieldAlert, ShieldCheck, ShieldQuestion } from "lucide-react";
import type { Replay } from "../../../engine/core/replay.ts";
import { link, listOf, moment, plainText, prose, type Prose } from "../../../engine/text/prose.ts";
import type { Run } from "../../app/state/run.ts";
import { Popover } from "../../ui/controls.tsx";
import { Lines } from "../../ui/Prose.tsx";

/** Says what was checked, and opens to say what that means. */
export function VerificationBadge({ run }: { run: Run }) {
  const { icon: Icon, tone, word, detail, lines } = verdictOn(run);
  return (
    <Popover
      label="What was checked"
      opens="down"
      trigger={(target) => (
        <button className={`badge ${tone}`} data-testid="verification" {...target}>
          <Icon size={14} aria-hidden />
          <span>
            {word}
            <span className="wide-only">{detail}</span>
          </span>
        </button>
      )}
    >
      <div className="stack">
        <Lines lines={lines} />
      </div>
    </Popover>
  );
}

function verdictOn({ replay, timeline }: Run) {
  if (!replay) {
    const lines = [prose`The episode is being re-simulated and compared with its file.`];
    const detail = `: tick ${timeline.trustedThrough}`;
    return { icon: CircleDashed, tone: "", word: "Checking", detail, lines };
  }
  const { status, checked, checkedThrough, mismatch } = replay.verification;
  const agreed = plainText(listOf(checked));
  if (mismatch) {
    const word = checkedThrough < mismatch.tick ? `Diverges at tick ${mismatch.tick}` : "Results differ";
    return { icon: ShieldAlert, tone: "severe", word, detail: "", lines: divergence(replay) };
  }
  if (replay.episode.whatIf) {
    const lines = [prose`This never happened. It is our simulation of a recording with changed decisions.`];
    return { icon: GitBranch, tone: "accent", word: "What-if", detail: ": not a recording", lines };
  }
  if (status === "unchecked") {
    const lines = [
      prose`The file has no hashes or keyframes to check against. What you see is our simulation of its seed and decisions.`,
      ...(agreed ? [prose`It agrees with ${agreed}.`] : []),
    ];
    return {
      icon: ShieldQuestion,
      tone: "warning",
      word: "Unchecked",
      detail: ": no checks in the file",
      lines,
    };
  }
  const lines = [
    prose`Signalbox re-simulated the episode from its seed and decisions. It agrees with ${agreed}.`,
  ];
  if (checkedThrough < replay.ticks)
    lines.push(prose`The file has no check after ${moment(checkedThrough)}.`);
  return { icon: ShieldCheck, tone: "good", word: "Verified", detail: `: ${agreed}`, lines };
}

/** What a failed check means, for the badge and the summary. */
export function divergence({ verification: { mismatch, checkedThrough } }: Replay): Prose[] {
  if (!mismatch) return [];
  if (checkedThrough >= mismatch.tick) {
    return [
      prose`Every tick that the file checks agrees with our simulation, but how it ends does not. ${mismatch.message}`,
    ];
  }
  const unit = mismatch.unit ? prose`, first in ${link(mismatch.unit)}` : [];
  return [
    prose`Our simulation parts from the file at ${moment(mismatch.tick)}${unit}. ${mismatch.message}`,
    checkedThrough < 0
      ? prose`No tick could be verified, so nothing is analysed and only what the file recorded is shown.`
      : prose`The analysis stops at ${moment(checkedThrough)}, the last verified. After it, only what the file recorded is shown.`,
  ];
}
