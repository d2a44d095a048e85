import type { Page } from "@playwright/test";
import { median, sum } from "es-toolkit";
import { pictureDrawn, type SiteBrowser } from "../tools/browser.ts";
import { fresh, type Recipe } from "./inputs.ts";
import { ms, report } from "./measure.ts";

const WATCH_MS = 3000;
const SMOOTH_FRAME_MS = 20;

/** Each starts where there is traffic, with room to play either way. */
const SCENES: [Recipe, tick: number, view: string][] = [
  ["Flatland default", 70, "unit=T05"],
  ["Gridlock default", 2400, "unit=V5"],
  ["Gridlock 800 vans", 2400, "unit=V5"],
  ["Gridlock 10×", 24_000, "unit=V5"],
  ["Gridlock long log", 2400, "panel=log"],
];

export async function benchFrames(browser: SiteBrowser): Promise<void> {
  const header = ["Replay", "1×", "16×", "Backwards", "Dragging", "Key to picture", "Paused"];
  await report(
    "Frames a second (and the share within 20 ms)",
    header,
    SCENES,
    async ([recipe, tick, view]) => {
      const page = await browser.newPage();
      await page.goto(browser.addressOf((await fresh(recipe)).bytes, `t=${tick}&${view}&drawer=time-space`));
      await pictureDrawn(page);
      await page.getByRole("img", { name: /Time–space/ }).waitFor();
      await page.waitForTimeout(1500);

      const playing = async (speed: string, key: string) => {
        await page.getByLabel("Speed").selectOption({ label: speed });
        await page.getByRole("slider", { name: "Tick" }).fill(String(tick));
        await page.keyboard.press(key);
        const smoothness = await watchFrames(page, () => page.waitForTimeout(WATCH_MS));
        await page.keyboard.press("ArrowRight");
        return smoothness;
      };
      const cells = [
        await playing("1×", "Space"),
        await playing("16×", "Space"),
        await playing("1×", "Shift+Space"),
        await watchFrames(page, () => drag(page)),
        await keyToPicture(page),
        `${await framesWhilePaused(page)} frames`,
      ];
      await page.close();
      return [recipe, ...cells];
    },
  );
}

export async function watchFrames(page: Page, activity: () => Promise<unknown>): Promise<string> {
  const watch = await page.evaluateHandle(() => {
    const record = { times: [] as number[], on: true };
    const onFrame = (time: number) => record.on && record.times.push(time) && requestAnimationFrame(onFrame);
    requestAnimationFrame(onFrame);
    return record;
  });
  await activity();
  const { times } = await watch.evaluate((record) => Object.assign(record, { on: false }));
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  const smooth = gaps.filter((gap) => gap <= SMOOTH_FRAME_MS).length / gaps.length;
  return `${Math.round((1000 * gaps.length) / sum(gaps))} (${Math.floor(100 * smooth)}%)`;
}

async function drag(page: Page): Promise<void> {
  const box = await page.getByRole("slider", { name: "Tick" }).boundingBox();
  if (!box) throw new Error("The scrubber is not in view.");
  const to = (share: number, steps: number) =>
    page.mouse.move(box.x + share * box.width, box.y + 20, { steps });
  await to(0.1, 1);
  await page.mouse.down();
  await to(0.9, 90);
  await to(0.1, 90);
  await page.mouse.up();
}

/** From the key's event to the end of the board's drawing, and how many frames that took at worst. */
async function keyToPicture(page: Page): Promise<string> {
  const presses = await page.evaluateHandle(() => {
    const board = document.querySelector<HTMLCanvasElement>(".board canvas")?.getContext("2d");
    if (!board) throw new Error("The board is not on the canvas renderer.");
    const seen: { ms: number; frames: number }[] = [];
    let drawnAt = 0;
    const drawImage = board.drawImage.bind(board) as (...args: unknown[]) => void;
    board.drawImage = (...args: unknown[]) => {
      drawImage(...args);
      drawnAt = performance.now();
    };
    addEventListener("keydown", ({ timeStamp }) => {
      const look = (frames: number) =>
        requestAnimationFrame(() =>
          drawnAt > timeStamp ? seen.push({ ms: drawnAt - timeStamp, frames }) : look(frames + 1),
        );
      look(1);
    });
    return seen;
  });
  for (let press = 0; press < 20; press++)
    await page.keyboard.press(press % 2 ? "ArrowLeft" : "ArrowRight", { delay: 70 });
  const seen = await presses.jsonValue();
  return `${ms(median(seen.map((press) => press.ms)))}, frame ${Math.max(...seen.map((press) => press.frames))}`;
}

function framesWhilePaused(page: Page): Promise<number> {
  return page.evaluate(async () => {
    let requested = 0;
    window.requestAnimationFrame = () => ++requested;
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return requested;
  });
}
