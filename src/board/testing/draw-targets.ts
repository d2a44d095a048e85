import { vi } from "vitest";
import { playEpisode } from "../../../engine/actions/play.ts";
import { PALETTES } from "../../ui/theme/palette.ts";
import { loadArt } from "../games/index.ts";

// Cards are sized by their text, and Node has no canvas to measure it on.
const ruler = {
  font: "",
  measureText: (text) => ({ width: 0.55 * text.length * parseFloat(ruler.font.split(" ")[1]) }),
};
vi.stubGlobal("document", { createElement: () => ({ getContext: () => ruler }) });

/** Targets that list what is drawn on them, from the bottom up. A stamp's kind is the first word of its key. */
export function notingDrawTargets() {
  const layers = { ground: [], underlay: [], units: [], overlay: [], labels: [] };
  const ink = (list) =>
    new Proxy(
      {},
      {
        get:
          (_, kind) =>
          (...args) =>
            args[0].length === 0 || list.push({ kind, args }),
      },
    );
  const stamps = (list) => ({
    place: ({ key, width, height }, at, placing) =>
      list.push({ kind: key.split(" ")[0], key, width, height, ...at, ...placing }),
  });
  const { ground, underlay, units, overlay, labels } = layers;
  return {
    targets: {
      ground: ink(ground),
      underlay: ink(underlay),
      units: stamps(units),
      overlay: ink(overlay),
      labels: stamps(labels),
    },
    marks: () => Object.values(layers).flat(),
  };
}

/** Plays an episode. `draw` gives what its scene draws at a tick, with every layer on. */
export async function staged(game, options) {
  const replay = await playEpisode(game, { seed: 42n, ...options });
  const art = await loadArt(game);
  const scene = art.createScene(replay);
  const cursor = replay.cursor();
  const draw = (tick, { size = { width: 1040, height: 620 }, ...changes } = {}) => {
    const { targets, marks } = notingDrawTargets();
    const picture = {
      replay,
      findings: replay.findings,
      subject: { kind: "simulated", simulation: cursor.seek(tick) },
      fraction: null,
      ghost: null,
      selection: null,
      hover: null,
      layers: art.layers.map(({ id }) => id).filter((id) => id !== "marks"),
      palette: PALETTES.dark,
      ...changes,
    };
    return { drawing: scene.draw(picture, size, targets), marks: marks() };
  };
  return { replay, scene, draw };
}

export const DEADLOCK = { seed: 1n, seats: ["yielder", "timetable", "yielder", "timetable"] };
export const LOCKED_CITY = {
  seats: ["beeline", "beeline", "beeline", "beeline"],
  settings: { fleetSize: "110", orderPeriodTicks: "6", episodeTicks: "2400" },
};

/** WCAG's ratio between two `#rrggbb` colours. */
export function contrast(a, b) {
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
      const share = parseInt(colour.substr(1 + 2 * index, 2), 16) / 255;
      return sum + weight * (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4);
    }, 0.05);
  return Math.max(luminance(a) / luminance(b), luminance(b) / luminance(a));
}
