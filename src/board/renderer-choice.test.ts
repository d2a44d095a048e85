import { expect, test } from "vitest";
import { RendererChoice } from "./renderer-choice.ts";

/** Plays for a while on a machine where each renderer takes so long a frame. Gives the renderers in turn. */
function play(frameMs, choice = new RendererChoice(null, () => true)) {
  const used = [choice.name];
  for (let frame = 0; frame < 2000; frame++) {
    choice.noteFrame(frameMs[choice.name](frame));
    if (choice.name !== used.at(-1)) used.push(choice.name);
  }
  return used;
}
const steady = (canvas, webgl) => ({ canvas: () => canvas, webgl: () => webgl });

test.each([
  ["keeps up", 16.7, 16.7, ["canvas"]],
  ["is slow, and a GPU helps", 40, 16.7, ["canvas", "webgl"]],
  ["is slow, and the GPU is one in name only", 25, 75, ["canvas", "webgl", "canvas"]],
  ["is held to 30 Hz by the display", 33.4, 33.2, ["canvas", "webgl", "canvas"]],
])("when the canvas renderer %s", (_, canvas, webgl, used) => {
  expect(play(steady(canvas, webgl))).toEqual(used);
});

test("a stall or a hidden tab starts no trial, and WebGL's slow start does not lose it one", () => {
  expect(play({ canvas: (frame) => (frame % 50 ? 16.7 : 9000) })).toEqual(["canvas"]);
  let started = 0;
  expect(play({ canvas: () => 40, webgl: () => (started++ ? 16.7 : 2000) })).toEqual(["canvas", "webgl"]);
});

test("there is no trial in a browser that admits to no GPU, nor against the address's word", () => {
  expect(play(steady(40, 10), new RendererChoice(null, () => false))).toEqual(["canvas"]);
  expect(play(steady(10, 90), new RendererChoice("webgl", () => true))).toEqual(["webgl"]);
});

test("WebGL is given up for good at its second loss", () => {
  const choice = new RendererChoice(null, () => true);
  play(steady(40, 16.7), choice);
  choice.noteLoss();
  expect(choice.name).toBe("webgl");
  choice.noteLoss();
  expect(play(steady(40, 16.7), choice)).toEqual(["canvas"]);
});
