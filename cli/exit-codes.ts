export const EXIT = { ok: 0, diverged: 1, badInput: 2, fault: 3 } as const;
