import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["*", "!tetris_edu/", "!eslint.config.mjs"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
];
