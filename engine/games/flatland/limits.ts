/** The format counts ticks in 16 bits. */
export const MOST_TICKS = 65_535;
/** Twice the most that the platform allows. */
export const MOST_TURNS = 8192;
/** Settings that add up to tick numbers, which the state keeps in 32 bits. */
export const LONGEST_SPAN_TICKS = 1_000_000;
export const LARGEST_SETTING = 2 ** 31 - 1;

/** Joins, orders records and chats. A turn has at most 21. */
export const MOST_RECORDS = 32 * MOST_TURNS;
export const MOST_JOINS = 64;
export const MOST_ORDERS = 32 * MOST_TURNS;
/** Real files have 31 distinct orders, and arguments of two bytes. Every byte is hashed at every tick. */
export const MOST_DISTINCT_ORDERS = 1024;
export const LONGEST_ARGUMENT_BYTES = 64;
export const LONGEST_TEXT_BYTES = 2 ** 20;
