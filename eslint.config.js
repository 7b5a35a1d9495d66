import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// What people type must never be parsed as markup.
const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Build elements and set their text instead.",
}));

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["client/web/src/**/*.ts"] })),
  {
    files: ["client/web/src/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { "no-restricted-properties": ["error", ...markupSinks] },
  },
  // Tests run in Node and hand functions to the browser.
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
