import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

const GAMES = ["flatland", "gridlock"];
const TESTS = ["**/*.test.ts", "**/testing/**", "e2e/**"];
const REGISTRIES = ["engine/games/*.ts", "src/board/games/index.ts"];

const noPage = { regex: "(^|/)src/", message: "Imports point one way: only the page uses src/." };
const noCli = { regex: "(^|/)cli/", message: "Imports point one way: only the command uses cli/." };
const noPlatform = { regex: "^(node:|react|pixi|zustand)", message: "The engine runs anywhere." };
const noExplanations = {
  regex: "(^|/)explain/",
  message: "Imports point one way: an explanation may run an experiment, and never the reverse.",
};
/** The layers of the engine and of the page, lowest first. */
const ENGINE = ["text", "core", "analysis", "policy", "games", "input", "actions", "link", "report"];
const APP = ["worker", "replay", "opening", "batch", "intake"];
const PAGE = ["ui", "board", "app", "screens"];
const noHigher = (layers, index, ...entries) => ({
  regex: `^(\\.\\./)+(${[...layers.slice(index + 1), ...entries].join("|")})(/|$)`,
  message: `Imports point one way: ${layers.join(" < ")}.`,
});
const noGames = (games) => ({
  regex: `(^|/)(${games.join("|")})/`,
  message: "Shared code never asks which game it has, and neither game knows the other.",
});

/** One layer's import rules: shared code sees no game, and a game's folder sees only itself. */
function layer(folder, patterns) {
  const restrict = (games) => ({
    "no-restricted-imports": ["error", { patterns: [...patterns, noGames(games)] }],
  });
  return [
    { files: [`${folder}/**`], ignores: [...TESTS, ...REGISTRIES], rules: restrict(GAMES) },
    ...GAMES.map((game) => ({
      files: [`${folder}/**/${game}/**`],
      ignores: TESTS,
      rules: restrict(GAMES.filter((other) => other !== game)),
    })),
  ].map((config) => ({ ...config, files: config.files.map((files) => `${files}/*.{ts,tsx}`) }));
}

export default defineConfig(
  globalIgnores(["dist", "lib", "test-results", "playwright-report"]),
  js.configs.recommended,
  tseslint.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: { eqeqeq: "error", "no-undef": "off" },
  },
  { files: [...TESTS, "**/*.{js,mjs}"], extends: [tseslint.configs.disableTypeChecked] },
  {
    files: ["src/**/*.{ts,tsx}"],
    plugins: { "react-hooks": reactHooks },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
  layer("engine", [noPage, noCli, noPlatform]),
  ENGINE.map((folder, index) =>
    layer(`engine/${folder}`, [
      noPage,
      noCli,
      noPlatform,
      noHigher(ENGINE, index, "open.ts", "jobs", "index.ts"),
    ]),
  ),
  {
    files: ["engine/games/*/experiments/**"],
    ignores: TESTS,
    rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns: [noExplanations] }] },
  },
  PAGE.map((folder, index) => layer(`src/${folder}`, [noCli, noHigher(PAGE, index, "main.ts")])),
  APP.map((folder, index) =>
    layer(`src/app/${folder}`, [
      noCli,
      noHigher(PAGE, PAGE.indexOf("app"), "main.ts"),
      noHigher(APP, index, "main.ts"),
    ]),
  ),
  {
    files: ["src/screens/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "Identifier[name=/^(setState|setPage)$/]", message: "Components call named actions." },
      ],
    },
  },
  layer("cli", [noPage]),
  {
    files: ["{engine,src}/**/gridlock/**"],
    ignores: ["engine/games/gridlock/rules/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        { property: "cache", message: "The step's cache is its own: ask rules/queries.ts." },
      ],
    },
  },
  {
    files: ["engine/**/*.ts"],
    ignores: TESTS,
    rules: { "no-restricted-globals": ["error", "window", "document", "process", "Buffer"] },
  },
);
