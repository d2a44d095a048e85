import type { Palette } from "../ui/theme/palette.ts";
import type { Size } from "./geometry.ts";
import { box, stroke, textWidth, write, type Pen } from "./pen.ts";

/** A picture travels without the page, so it must say itself what it shows. */
export interface Imprint {
  title: string;
  /** Such as "tick 120". It is never cut short. */
  moment: string;
  /** Why this is not, or may not be, what happened. */
  warning: string | null;
}

export const IMPRINT_HEIGHT = 44;
const FONT_SIZE = 12.5;
const PADDING = 10;

/** A board's image over its imprint. One with a warning also wears a frame, in case the words are cropped. */
export function printBoard(
  pen: Pen,
  image: CanvasImageSource,
  { width, height }: Size,
  { title, moment, warning }: Imprint,
  palette: Palette,
): void {
  pen.drawImage(image, 0, 0, width, height);
  pen.fillStyle = palette.panel;
  pen.fillRect(0, height, width, IMPRINT_HEIGHT);

  const y = height + (warning ? 13 : IMPRINT_HEIGHT / 2);
  const room = width - 2 * PADDING;
  const line = (text: string, y: number, room: number, colour: string) =>
    write(pen, shortened(text, room), { x: PADDING, y }, { size: FONT_SIZE, colour, align: "left" });
  write(pen, moment, { x: width - PADDING, y }, { size: FONT_SIZE, colour: palette.text, align: "right" });
  line(title, y, room - textWidth(moment, FONT_SIZE) - PADDING, palette.muted);
  if (!warning) return;
  line(warning, y + 18, room, palette.warning);
  stroke(pen, box({ x: width / 2, y: height / 2 }, width - 2, height - 2, 0), palette.warning, 2, [6, 4]);
}

function shortened(text: string, width: number): string {
  if (textWidth(text, FONT_SIZE) <= width) return text;
  // No letter is narrower than three pixels.
  let kept = text.slice(0, width / 3);
  while (kept && textWidth(`${kept}…`, FONT_SIZE) > width) kept = kept.slice(0, -1);
  return `${kept}…`;
}
