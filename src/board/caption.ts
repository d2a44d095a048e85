import type { Palette } from "../ui/theme/palette.ts";
import type { Size } from "./geometry.ts";
import { box, fill, mix, ORIGIN, stroke, textWidth, write, type Pen } from "./pen.ts";
import type { Stamp } from "./stamps.ts";

const TITLE_WEIGHT = 700;
const LINE_WEIGHT = 500;

/** A small card that names trouble on the map: a title in `colour`, then plain lines. */
export function caption(lines: string[], size: number, colour: string, palette: Palette): Stamp {
  const weightOf = (index: number) => (index === 0 ? TITLE_WEIGHT : LINE_WEIGHT);
  const padding = size * 0.6;
  const leading = size * 1.35;
  const width = Math.ceil(
    Math.max(...lines.map((line, index) => textWidth(line, size, weightOf(index)))) + 2 * padding,
  );
  const height = Math.ceil(lines.length * leading + padding);
  return {
    key: `caption ${size} ${colour} ${lines.join("\n")}`,
    width: width + 1,
    height: height + 1,
    paint(pen) {
      paintCard(pen, { width, height }, colour, palette);
      lines.forEach((line, index) => {
        const at = { x: padding - width / 2, y: (index - (lines.length - 1) / 2) * leading };
        write(pen, line, at, {
          size,
          colour: index === 0 ? colour : palette.text,
          weight: weightOf(index),
          align: "left",
        });
      });
    },
  };
}

export function paintCard(pen: Pen, { width, height }: Size, colour: string, palette: Palette): void {
  const card = box(ORIGIN, width, height, 4.5);
  fill(pen, card, mix(palette.panel, colour, 0.07));
  stroke(pen, card, mix(palette.panel, colour, 0.7), 1);
}
