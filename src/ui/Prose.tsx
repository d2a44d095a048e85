import type { ReactNode } from "react";
import type { Link, Prose } from "../../engine/text/prose.ts";
import { terminalText } from "../../engine/text/terminal.ts";
import { goTo } from "../app/playback/transport.ts";
import { setState } from "../app/state/store.ts";
import { shownPanel } from "../app/state/view.ts";
import { focusPanel } from "./focus.ts";

/** Text from a replay. Isolated, so that its direction cannot disturb the words around it. */
export function Quoted({ text }: { text: string }) {
  return <bdi className="quoted">{terminalText(text)}</bdi>;
}

/** The handlers that make any element lead to a thing or a moment, and light the thing on the board. */
export function leadsTo({ ref, tick }: Omit<Link, "label">) {
  const light = () => setState({ hover: ref ?? null });
  const dim = () => setState({ hover: null });
  return {
    onPointerEnter: light,
    onPointerLeave: dim,
    onFocus: light,
    onBlur: dim,
    onClick() {
      // A moment leaves the panel as it is, so that a list of moments can be walked through.
      setState((state) => ({ panel: tick === undefined ? "inspect" : shownPanel(state) }));
      goTo({ ref, tick });
      if (tick === undefined) focusPanel();
    },
  };
}

/** Not a `button`, which cannot wrap as words do. */
export function LinkTo({ to, children }: { to: Omit<Link, "label">; children: ReactNode }) {
  const handlers = leadsTo(to);
  return (
    <span
      role="link"
      tabIndex={0}
      className="link"
      {...handlers}
      onKeyDown={(event) => event.key === "Enter" && handlers.onClick()}
    >
      {children}
    </span>
  );
}

/** `inert` drops the links, for prose inside something that is itself clickable or cannot be reached. */
export function Text({ prose, inert }: { prose: Prose; inert?: boolean }) {
  return prose.map((phrase, index) => {
    if (typeof phrase === "string") return phrase;
    if ("quote" in phrase) return <Quoted key={index} text={phrase.quote} />;
    if (inert) return phrase.label;
    return (
      <LinkTo key={index} to={phrase}>
        {phrase.label}
      </LinkTo>
    );
  });
}

export function Lines({ lines }: { lines: Prose[] }) {
  return lines.map((line, index) => (
    <p key={index}>
      <Text prose={line} />
    </p>
  ));
}
