// comlink keeps these types beside its other build.
declare module "comlink/dist/esm/node-adapter.mjs" {
  export { default } from "comlink/dist/umd/node-adapter.js";
}
