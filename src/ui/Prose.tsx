import type { ReactNode } from "react";
import type { Link, Prose } from "../../engine/text/prose.ts";
import { terminalText } from "../../engine/text/terminal.ts";
import { goTo } from "../playback/transport.ts";
import { setState } from "../state/store.ts";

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
      goTo({ ref, tick });
      // A moment leaves the panel as it is, so that a list of moments can be walked through.
      if (tick === undefined) setState({ panel: "inspect" });
    },
  };
}

export function LinkTo({ to, children }: { to: Omit<Link, "label">; children: ReactNode }) {
  return (
    <button type="button" className="link" {...leadsTo(to)}>
      {children}
    </button>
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
