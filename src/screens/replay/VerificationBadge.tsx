import { CircleDashed, GitBranch, ShieldAlert, ShieldCheck, ShieldQuestion } from "lucide-react";
import type { Replay } from "../../../engine/core/replay.ts";
import { trustOf } from "../../../engine/core/trust.ts";
import { Popover } from "../../ui/controls.tsx";
import { Lines } from "./Prose.tsx";

/** Says what was checked, and opens to say what that means. */
export function VerificationBadge({ replay }: { replay: Replay }) {
  const { kind, word, detail, lines } = trustOf(replay);
  const { icon: Icon, tone } = LOOKS[kind];
  return (
    <Popover
      label="What was checked"
      opens="down"
      trigger={(target) => (
        <button className={`badge ${tone}`} data-testid="verification" {...target}>
          <Icon size={14} aria-hidden />
          <span>
            {word}
            <span className="wide-only">{detail && `: ${detail}`}</span>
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

const LOOKS = {
  checking: { icon: CircleDashed, tone: "" },
  verified: { icon: ShieldCheck, tone: "good" },
  unchecked: { icon: ShieldQuestion, tone: "warning" },
  diverged: { icon: ShieldAlert, tone: "severe" },
  "what-if": { icon: GitBranch, tone: "accent" },
};
