/**
 * Every colour, for the canvas and (as CSS variables) for the page. Seat colours keep clear of red and
 * amber, which mean trouble.
 */
const dark = {
  page: "#0b0f14",
  panel: "#11171f",
  raised: "#1a222d",
  line: "#27313f",
  text: "#e4eaf2",
  muted: "#98a6b8",
  accent: "#8ab8ff",
  good: "#5ed3a0",
  warning: "#ffb43d",
  /** The same for bars and outlines, which need less contrast than text, and so need not turn brown on white. */
  amber: "#ffb43d",
  severe: "#ff6b6b",
  board: "#0b0f14",
  block: "#121922",
  road: "#1e2835",
  track: "#52627a",
  go: "#6cc04f",
  stop: "#e0666f",
  warm: "#3a1a22",
  hot: "#8c2c16",
  onSeat: "#0b0f14",
  seat0: "#55b5ff",
  seat1: "#4fdcb0",
  seat2: "#a993ff",
  seat3: "#f9a8ec",
};

export type Palette = typeof dark;

const light: Palette = {
  page: "#f3f5f8",
  panel: "#ffffff",
  raised: "#edf0f5",
  line: "#d6dce5",
  text: "#17202c",
  muted: "#546274",
  accent: "#1a5fcc",
  good: "#0a7449",
  warning: "#9a5500",
  amber: "#d47200",
  severe: "#c8222f",
  board: "#f3f5f8",
  block: "#e9edf3",
  road: "#d5dce6",
  track: "#8493a8",
  go: "#357d2a",
  stop: "#b5474f",
  warm: "#fbe3b8",
  hot: "#f5957c",
  onSeat: "#ffffff",
  seat0: "#0f68c4",
  seat1: "#067660",
  seat2: "#6f45d6",
  seat3: "#ad2f87",
};

export const PALETTES = { dark, light };

export const FONT_FAMILY = '"Inter Variable", system-ui, sans-serif';

export const seatColour = (palette: Palette, seat: number): string =>
  [palette.seat0, palette.seat1, palette.seat2, palette.seat3][seat];

/** Each seat's mark, so that seats differ without colour: SVG paths in a 12 × 12 box. */
export const SEAT_MARKS = [
  "M6 1a5 5 0 1 0 0 10A5 5 0 0 0 6 1Z",
  "M1.5 1.5h9v9h-9Z",
  "M6 0l6 6-6 6-6-6Z",
  "M6 .8l5.8 10H.2Z",
];
