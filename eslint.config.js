import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

/** Each folder of src/, with the others that it may import. */
const LAYERS = {
  core: [],
  model: ["core"],
  formats: ["core", "model"],
  animation: ["core", "model"],
  world: ["core", "model", "animation"],
  assets: ["core", "model", "formats", "animation", "world"],
  render: ["core", "model", "world"],
  cli: ["core", "model", "formats", "animation", "assets"],
};

const forbidImports = (files, patterns) => ({
  files,
  rules: { "no-restricted-imports": ["error", { patterns }] },
});

const testOnly = { regex: "^three(/|$)", message: "three.js is for tests and the benchmark." };
const nodeOnly = { regex: "^node:", message: "This code also runs in browsers." };
const outsideProduct = (...more) => ({
  regex: `^(\\.\\./)+(${["test", "tools", "bench", "sample-projects", ...more].join("|")})/`,
  message: "Imports point one way: see docs/develop/architecture.md.",
});

const layerRules = Object.entries(LAYERS).map(([layer, allowed]) => {
  const others = Object.keys(LAYERS).filter((name) => name !== layer && !allowed.includes(name));
  return forbidImports(
    [`src/${layer}/**`],
    [
      outsideProduct("extensions", "src", ...others),
      testOnly,
      ...(layer === "cli" ? [] : [nodeOnly]),
    ],
  );
});

export default typescript.config(
  { ignores: ["dist", "test-results"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["**/*.ts"],
    ignores: ["test/**"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  { files: ["src/**"], rules: { "no-restricted-globals": ["error", "Scratch"] } },
  ...layerRules,
  forbidImports(["extensions/**"], [outsideProduct("src/cli"), testOnly, nodeOnly]),
  {
    files: ["extensions/**"],
    rules: { "no-restricted-globals": ["error", "fetch", "XMLHttpRequest"] },
  },
);
