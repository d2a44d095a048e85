export const gridlockHindsight = undefined as never;
