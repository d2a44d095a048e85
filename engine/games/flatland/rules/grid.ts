export const WIDTH = 28;
export const HEIGHT = 14;
export const CELL_COUNT = WIDTH * HEIGHT;

/** No cell, train, edge or position. */
export const NONE = -1;

/** North, east, south and west, in the order that breaks routing ties. */
export const DIRECTIONS = [0, 1, 2, 3] as const;
export const HEADING_LETTERS = ["N", "E", "S", "W"] as const;

const CELL_STEPS = [-WIDTH, 1, WIDTH, -1];

export const cellAt = (x: number, y: number): number => y * WIDTH + x;
export const xOf = (cell: number): number => cell % WIDTH;
export const yOf = (cell: number): number => Math.floor(cell / WIDTH);
export const pointOf = (cell: number): [x: number, y: number] => [xOf(cell), yOf(cell)];
export const neighbour = (cell: number, direction: number): number => cell + CELL_STEPS[direction];
export const reverse = (direction: number): number => direction ^ 2;

/** A position is a cell and the heading with which it was entered, in one number. */
export const POSITION_COUNT = CELL_COUNT * 4;
export const positionOf = (cell: number, heading: number): number => (cell << 2) | heading;
export const cellOf = (position: number): number => position >> 2;
export const headingOf = (position: number): number => position & 3;
