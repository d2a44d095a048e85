import { CircleAlert, Eye, EyeOff, LoaderCircle } from "lucide-react";
import { usePage } from "../app/page.ts";
import { Clipped, Verbatim } from "../ui/labels.tsx";

/** What the command that watches the user's policy is doing. */
export function LiveBadge() {
  const live = usePage((page) => page.live);
  if (!live) return null;
  const { connected, playing, error, watched } = live;
  const [Icon, tone, text] = !connected
    ? [EyeOff, "warning", "The command has stopped"]
    : playing !== null
      ? [LoaderCircle, "accent", `Playing turn ${playing}`]
      : [error ? CircleAlert : Eye, error ? "severe" : "muted", `Watching ${watched.join(", ")}`];
  return (
    <p className={`live-badge row tight ${tone}`} title={text} data-testid="live">
      <Icon size={14} className={Icon === LoaderCircle ? "spinning" : undefined} aria-hidden />
      <Clipped text={text} className="wide-only" />
    </p>
  );
}

/** It stays until a save puts it right. */
export function LiveError() {
  const error = usePage((page) => page.live?.error);
  const hasEpisode = usePage((page) => page.controller !== null);
  if (!error) return null;
  return (
    <div className="live-error callout severe-callout" role="alert">
      <Verbatim lines={error.split("\n")} />
      <small className="muted">
        {hasEpisode && "This is still the last episode that was played. "}Save the policy to try again.
      </small>
    </div>
  );
}
