/** Why a van did what it did in the last tick. The state holds an index into this list. */
export const REASONS = [
  "no-orders",
  "loading",
  "awaiting-release",
  "held-by-cap",
  "held-by-spread",
  "depot-exit-blocked",
  "moving",
  "red-light",
  "awaiting-service",
  "queueing",
  "receiving-cell-taken",
  "delivery-bay-blocked",
] as const;
export const REASON_COUNT = REASONS.length;

export const NO_ORDERS = 0;
export const LOADING = 1;

// Ready to leave the depot.
export const AWAITING_RELEASE = 2;
export const HELD_BY_CAP = 3;
export const HELD_BY_SPREAD = 4;
export const EXIT_BLOCKED = 5;
/** What holds a ready van is numbered as its reason, except that a blocked exit has a number for each heading. */
export const HOLD_COUNT = EXIT_BLOCKED + 4;

// On the road. Every reason after `MOVING` is a standstill.
export const MOVING = 6;
export const RED_LIGHT = 7;
export const AWAITING_SERVICE = 8;

// On the road, and waiting for another van.
export const QUEUEING = 9;
export const CELL_TAKEN = 10;
export const BAY_BLOCKED = 11;

export const isHeld = (reason: number): boolean => reason >= HELD_BY_CAP && reason <= EXIT_BLOCKED;
export const isStanding = (reason: number): boolean => reason > MOVING;
export const isObstructed = (reason: number): boolean => reason >= QUEUEING;
export const isRefused = (reason: number): boolean => reason >= CELL_TAKEN;
