export const flatlandHindsight = {} as import("../../whatif/hindsight.ts").Hindsight;
