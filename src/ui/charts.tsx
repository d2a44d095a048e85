// What every chart shares: keys, bars and axes.
import { numeral } from "../../engine/text/prose.ts";
import type { Palette } from "./theme/palette.ts";
import "./charts.css";

interface KeyProps {
  shape: "line" | "bar" | "dashes" | "dots" | "upright" | "disc" | "ring" | "heat" | "hatch";
  colour: keyof Palette;
  thickness?: number;
  label: string;
}

/** One entry of a picture's key, inside a `ul.keys`. */
export function Key({ shape, colour, thickness, label }: KeyProps) {
  return (
    <li>
      <i className="swatch" data-shape={shape} style={{ color: `var(--${colour})`, height: thickness }} />{" "}
      {label}
    </li>
  );
}

/** One stretch of a bar. `fill` is a CSS background. */
export interface BarPart {
  label: string;
  value: number;
  fill: string;
}

/** Parts end to end, as shares of `whole`. `describe` words a part for its tooltip. */
export function StackedBar({
  parts,
  whole,
  describe = labelled,
}: {
  parts: BarPart[];
  whole: number;
  describe?: typeof labelled;
}) {
  const shown = parts.filter(({ value }) => value > 0);
  return (
    <span className="bar" role="img" aria-label={shown.map(describe).join(", ") || "Nothing"}>
      {shown.map((part) => (
        <i
          key={part.label}
          title={describe(part)}
          style={{ width: `${(100 * part.value) / whole}%`, background: part.fill }}
        />
      ))}
    </span>
  );
}

const labelled = ({ label, value }: BarPart) => `${label}: ${numeral(value)}`;

export const Swatch = ({ fill }: { fill: string }) => <i className="swatch" style={{ background: fill }} />;

/** A piece of a line as a canvas strokes it. `colour` is a name in the palette. */
export function LineSwatch(props: { colour: string; width: number; dash: number[] | null; cap?: "round" }) {
  const { colour, width, dash, cap } = props;
  return (
    <svg width={26} height={8} aria-hidden>
      <path
        d="M2 4h22"
        stroke={`var(--${colour})`}
        strokeWidth={width}
        strokeDasharray={dash?.join(" ")}
        strokeLinecap={cap}
      />
    </svg>
  );
}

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
