import { Check, Clock, Pause, Play, TriangleAlert, X, Minus, Zap, type LucideIcon } from "lucide-react";
import type { Look } from "../../../../engine/core/dashboard.ts";
import { useReplay } from "../../../app/hooks.ts";
import "./chips.css";

const ICONS: Partial<Record<Look, LucideIcon>> = {
  moving: Play,
  paused: Pause,
  broken: Zap,
  blocked: Minus,
  trapped: TriangleAlert,
  locked: X,
  scored: Check,
  missed: Clock,
};

/** Looks differ in shape as well as colour. */
export function LookIcon({ look }: { look: Look }) {
  const Icon = ICONS[look];
  return Icon ? <Icon size={10} strokeWidth={3} aria-hidden /> : <i aria-hidden />;
}

export function ChipKey() {
  return (
    <ul className="keys" aria-label="Key to the scoreboard">
      {useReplay().explainer.dashboard.key.map(({ look, label }) => (
        <li key={look}>
          <span className="state-chip" data-look={look}>
            <LookIcon look={look} />
          </span>
          {label}
        </li>
      ))}
    </ul>
  );
}
