/** Vite would turn top-level `const` into `var`, which V8 cannot fold into the engines' loops: a sixth slower. */
export const OUTPUT = { topLevelVar: false };
