import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["page/libraries.js"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
];
