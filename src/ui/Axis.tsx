export interface AxisMark {
  /** In pixels down the chart. */
  top: number;
  text: string;
  className?: string;
}

const LINE_PIXELS = 11;

/** Labels in the margin left of a chart. Of two that would touch, the earlier stays. */
export function Axis({ marks }: { marks: AxisMark[] }) {
  const shown: AxisMark[] = [];
  for (const mark of marks)
    if (shown.every(({ top }) => Math.abs(top - mark.top) >= LINE_PIXELS)) shown.push(mark);
  return shown.map(({ top, text, className = "muted" }) => (
    <span key={top} className={`axis-mark ${className}`} style={{ top }} aria-hidden>
      {text}
    </span>
  ));
}
