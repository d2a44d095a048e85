// A module of its own, so that only pages that try WebGL download it. Hosts forbid `eval`.
import "pixi.js/unsafe-eval";

export { WebGLRenderer } from "pixi.js";
