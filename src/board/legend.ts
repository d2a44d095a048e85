import type { Size } from "./geometry.ts";
import type { Shown } from "./painter.ts";
import { createRenderer } from "./renderer.ts";
import { Stage } from "./stage.ts";
import type { LegendEntry } from "./types.ts";

/** Any larger, and a mark would no longer look like the speck that it is on a small board. */
const MOST_ENLARGEMENT = 2;

/** Has the scene draw each of its marks, and cuts them out. */
export async function drawLegend(
  { scene, mapSize, picture: { palette } }: Shown,
  swatch: Size,
): Promise<LegendEntry[]> {
  const legend = scene.legend(mapSize, palette);
  const stage = new Stage(await createRenderer("canvas"));
  const entries = legend.marks.flatMap((mark) => {
    // A first draw finds how much room the mark takes, which sets the scale of the second.
    const area = stage.compose((targets) => mark.draw(targets));
    if (!area) return [];
    const scale = Math.min(MOST_ENLARGEMENT, swatch.width / area.width, swatch.height / area.height);
    const view = { width: swatch.width / scale, height: swatch.height / scale };
    stage.resize(view, scale * devicePixelRatio);
    stage.compose((targets) => mark.draw(targets));
    const corner = { x: view.width / 2 - area.x, y: view.height / 2 - area.y };
    stage.layMap(corner, "", palette.board, (pen) => legend.paintMap(pen));
    stage.render();
    return createImageBitmap(stage.canvas).then((swatch) => ({ label: mark.label, swatch }));
  });
  return Promise.all(entries).finally(() => stage.destroy());
}
