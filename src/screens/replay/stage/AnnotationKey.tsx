import type { Replay } from "../../../../engine/core/replay.ts";
import { useSelect } from "../../../app/hooks.ts";
import { annotationsOn } from "../../../app/replay/annotations.ts";
import { TONES } from "../../../board/annotations.ts";
import { LineSwatch } from "../../../ui/charts.tsx";

/** Says what is drawn over a board, for as long as anything is. */
export function AnnotationKey({ replay }: { replay: Replay }) {
  const annotations = useSelect((state) => annotationsOn(state, replay));
  if (annotations.length === 0) return null;
  return (
    <ul className="annotation-key" aria-label="Drawn on the board">
      {annotations.map(({ title, tone, figures }, index) => (
        <li key={index}>
          <LineSwatch {...TONES[tone]} cap="round" />
          {title}
          <span className="visually-hidden">: {figures.flatMap(({ text }) => text || []).join("; ")}</span>
        </li>
      ))}
    </ul>
  );
}
