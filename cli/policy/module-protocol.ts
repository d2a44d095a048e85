/** A module's replies have a descriptor of their own, which leaves it free to print. */
export const MODULE_REPLIES = 4;

/** The lines that are not replies. */
export const MODULE_READY = "ready";
export const MODULE_THREW = "threw";
