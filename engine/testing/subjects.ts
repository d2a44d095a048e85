import { playEpisode } from "../actions/play.ts";
import { writeReplay } from "../actions/write.ts";

export const TOKEN = "s3cr3t-join-token";
export const HOSTILE =
  "=cmd|<img src=x onerror=alert(1)> **b** [l](http://e.test) \u001b[31m\u009b\u202egnp\n# h";

export const editJson = (bytes, change) => {
  const file = JSON.parse(Buffer.from(bytes).toString());
  change(file);
  return Buffer.from(JSON.stringify(file));
};

const lengthPrefixed = (text) => {
  const length = Buffer.alloc(4);
  length.writeUInt32LE(Buffer.byteLength(text));
  return Buffer.concat([length, Buffer.from(text)]);
};

/** What the game-neutral tests must know of each game: a short episode, an edit, and how to doctor a file. */
export const SUBJECTS = {
  flatland: {
    short: {
      seed: 42n,
      seats: ["yielder", "timetable", "yielder", "timetable"],
      settings: { maxTicks: "200" },
    },
    busy: { seed: 42n },
    tiny: { maxTicks: "40", trainsPerSeat: "3" },
    edit: "1-:T06=hold",
    editedSeat: 0,
    noisy: false,
    tamperedTick: 100,
    lastGoodTick: 99,
    tamper(bytes, hash) {
      const copy = Buffer.from(bytes);
      copy[copy.indexOf(Buffer.from(hash, "hex").reverse())] ^= 1;
      return copy;
    },
    addToken(bytes, firstName) {
      const file = Buffer.from(bytes);
      const join = Buffer.concat([Buffer.from([1, 0]), lengthPrefixed(firstName)]);
      const at = file.indexOf(join) + join.length;
      const rest = file.subarray(at + 4 + file.readUInt32LE(at));
      return Buffer.concat([file.subarray(0, at), lengthPrefixed(TOKEN), rest]);
    },
  },
  gridlock: {
    short: { seed: 42n, settings: { episodeTicks: "730", fleetSize: "12" } },
    busy: { seed: 42n, settings: { episodeTicks: "1440", turnTicks: "120", orderPeriodTicks: "6" } },
    tiny: { episodeTicks: "100", turnTicks: "48", fleetSize: "4" },
    edit: "1-:Carbon.dispatch=0",
    editedSeat: 2,
    noisy: true,
    tamperedTick: 264,
    lastGoodTick: 240,
    tamper: (bytes, hash) =>
      editJson(bytes, ({ keyframes }) => {
        const keyframe = keyframes.find(({ d }) => d === parseInt(hash, 16));
        keyframe.d = (keyframe.d ^ 1) >>> 0;
      }),
    addToken: (bytes) =>
      editJson(bytes, (file) => {
        file.tokens = file.config.tokens = [TOKEN];
        for (const part of [
          file.config.players[0],
          file.results,
          file.names,
          file.events[0],
          file.plans[0],
        ]) {
          part.token = TOKEN;
        }
      }),
  },
};

export const shortReplay = (game) => playEpisode(game, SUBJECTS[game].short);

export const shortFile = async (game) => writeReplay(await shortReplay(game));

export async function tamperedFile(game) {
  const replay = await shortReplay(game);
  const { tamper, tamperedTick } = SUBJECTS[game];
  return tamper(await writeReplay(replay), replay.cursor().seek(tamperedTick).hash);
}

/** A Gridlock file whose first player has the given name, and talks like that too. */
export const fileWithPlayer = async (name) =>
  editJson(await shortFile("gridlock"), (file) => {
    file.names.players[0] = file.config.players[0].name = file.results.names[0] = name;
    Object.assign(file.plans[0], { say: name, note: name });
  });

export function hashesOf(replay) {
  const cursor = replay.cursor();
  return Array.from({ length: replay.lastSimulatedTick + 1 }, (_, tick) => cursor.seek(tick).hash);
}
