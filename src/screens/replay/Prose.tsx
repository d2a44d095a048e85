import { useEffect, useRef, type ComponentProps, type ReactNode } from "react";
import type { Section } from "../../../engine/core/explainer.ts";
import type { Link, Prose } from "../../../engine/text/prose.ts";
import { useController } from "../../app/hooks.ts";
import { shownPanel } from "../../../engine/input/view.ts";
import { focusPanel } from "../../ui/dom.ts";
import { Quoted } from "../../ui/labels.tsx";

type Target = Omit<Link, "label">;

/** The handlers that light a thing on the board while an element is pointed at. */
export function useLighting(ref: Target["ref"] | null) {
  const { hover } = useController();
  const lit = useRef(false);
  const light = (on: boolean) => {
    if (on || lit.current) hover(on ? (ref ?? null) : null);
    lit.current = on;
  };
  // An element that goes from under the pointer is never left.
  useEffect(() => () => void (lit.current && hover(null)), [hover]);
  // Nor is one that appears under a pointer at rest being pointed at.
  const [on, off] = [() => light(true), () => light(false)];
  return { onPointerMove: on, onPointerLeave: off, onFocus: on, onBlur: off };
}

function useLeadingTo({ ref, tick }: Target) {
  const controller = useController();
  const onClick = () => {
    // A moment leaves the panel as it is, so that a list of moments can be walked through.
    controller.showPanel(tick === undefined ? "inspect" : shownPanel(controller.state));
    controller.goTo({ ref, tick });
    if (tick === undefined) focusPanel();
  };
  return { ...useLighting(ref), onClick };
}

/** A button that leads to a thing or a moment. */
export function ButtonTo({ to, ...rest }: { to: Target } & ComponentProps<"button">) {
  return <button {...useLeadingTo(to)} {...rest} />;
}

/** Not a `button`, which cannot wrap as words do. */
export function LinkTo({ to, children }: { to: Target; children: ReactNode }) {
  const handlers = useLeadingTo(to);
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

export const Paragraph = ({ className, ...text }: ComponentProps<typeof Text> & { className?: string }) => (
  <p className={className}>
    <Text {...text} />
  </p>
);

export const Lines = ({ lines }: { lines: Prose[] }) =>
  lines.map((line, index) => <Paragraph key={index} prose={line} />);

export function Sections({ sections }: { sections: Section[] }) {
  return sections.map(({ title, facts = [], lines = [] }) => (
    <section key={title}>
      <h3 className="eyebrow">{title}</h3>
      {facts.length > 0 && (
        <dl className="facts">
          {facts.map(({ label, value }, index) => (
            <div key={index}>
              <dt>{label}</dt>
              <dd>
                <Text prose={value} />
              </dd>
            </div>
          ))}
        </dl>
      )}
      <Lines lines={lines} />
    </section>
  ));
}
