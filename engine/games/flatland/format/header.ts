export const MAGIC = "COWLDFLT";
export const FORMAT_VERSION = 1;
export const GAME_NAME = "flatland";
export const GAME_VERSION = "1";

export const RecordType = { end: 0, join: 1, leave: 2, orders: 3, chat: 4, hash: 5, stop: 6 } as const;
