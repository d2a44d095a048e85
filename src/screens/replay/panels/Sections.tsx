import type { Section } from "../../../../engine/core/explainer.ts";
import { Lines, Text } from "../../../ui/Prose.tsx";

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
