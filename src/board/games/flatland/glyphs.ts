/** The signs of a train's states, as SVG paths in a 12 × 12 box. The board and its legend share them. */
export const GLYPHS = {
  held: "M3 2.5h2.2v7H3ZM6.8 2.5H9v7H6.8Z",
  broken: "M7.4.8 2.6 6.8h2.7L4.6 11.2l4.8-6H6.7Z",
  late: "M5.2 2.2h1.6v3.4l2.4 1.5-.8 1.3-3.2-1.9Z",
};

export type Badge = keyof typeof GLYPHS;

/** The palette's name for each badge's colour. */
export const BADGE_TONES = {
  held: "muted",
  broken: "warning",
  late: "warning",
} as const;
