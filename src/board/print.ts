import { seatColour, type Palette } from "../ui/theme/palette.ts";
import type { Size } from "./geometry.ts";
import { box, fill, seatMark, stroke, textWidth, write, type Pen } from "./pen.ts";

/** A picture travels without the page, so it must say itself what it shows. */
export interface Imprint {
  title: string;
  /** Such as "tick 120". It is never cut short. */
  moment: string;
  scores: { seat: number | null; text: string }[];
  /** What has just happened. A warning takes its place. */
  news: string;
  /** Why this is not, or may not be, what happened. */
  warning: string | null;
}

export const IMPRINT_HEIGHT = 44;
const FONT_SIZE = 12.5;
const PADDING = 10;
const MARK_SIZE = 10;

/** A board's image over its imprint. One with a warning also wears a frame, in case the words are cropped. */
export function printBoard(
  pen: Pen,
  image: CanvasImageSource,
  { width, height }: Size,
  { title, moment, scores, news, warning }: Imprint,
  palette: Palette,
): void {
  pen.drawImage(image, 0, 0, width, height);
  pen.fillStyle = palette.panel;
  pen.fillRect(0, height, width, IMPRINT_HEIGHT);

  const [upper, lower] = [height + 13, height + 31];
  const lettering = { size: FONT_SIZE, colour: palette.text, align: "right" } as const;
  write(pen, moment, { x: width - PADDING, y: upper }, lettering);
  let right = width - PADDING;
  for (const { seat, text } of scores.toReversed()) {
    write(pen, text, { x: right, y: lower }, lettering);
    right -= textWidth(text, FONT_SIZE) + PADDING;
    if (seat === null) continue;
    fill(pen, seatMark(seat, { x: right + 1, y: lower }, MARK_SIZE), seatColour(palette, seat));
    right -= MARK_SIZE + 4;
  }

  const line = (text: string, y: number, end: number, colour: string) =>
    write(pen, shortened(text, end - PADDING), { x: PADDING, y }, { size: FONT_SIZE, colour, align: "left" });
  line(title, upper, width - 2 * PADDING - textWidth(moment, FONT_SIZE), palette.muted);
  line(warning ?? news, lower, right, warning ? palette.warning : palette.text);
  if (!warning) return;
  stroke(pen, box({ x: width / 2, y: height / 2 }, width - 2, height - 2, 0), palette.warning, 2, [6, 4]);
}

function shortened(text: string, width: number): string {
  if (textWidth(text, FONT_SIZE) <= width) return text;
  // No letter is narrower than three pixels.
  let kept = text.slice(0, width / 3);
  while (kept && textWidth(`${kept}…`, FONT_SIZE) > width) kept = kept.slice(0, -1);
  return `${kept}…`;
}
