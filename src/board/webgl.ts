// A module of its own, so that only pages with a GPU download it. Hosts forbid `eval`.
import "pixi.js/unsafe-eval";

export { WebGLRenderer } from "pixi.js";
