import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";
import browsers from "./tools/browser_rules.js";

// What fill-ins.js gives to the browsers that lack it.
const FILLED_IN = ["at", "findLast", "findLastIndex", "toSorted", "replaceChildren", "showModal"];
// A browser that ignores these loses only polish. No other selector may share a rule with such a selector.
const POLISH = [
  ":focus-visible",
  "::backdrop",
  ":fullscreen",
  "accent-color",
  "scroll-behavior",
  "scroll-behavior: smooth",
  "overflow-wrap: anywhere",
  "@page",
  "overscroll-behavior",
];
// The sheets that the TV view loads. It loads a game's whole page module, so all scripts are held to its list.
const ON_THE_TV = [
  "web/static/css/*.css",
  "web/static/css/**/tv/**/*.css",
  "web/static/css/games/ready-set-bet/{horses,chart,desk,vip,dealt-cards}.css",
  "web/static/css/games/v65/oval.css",
];

export default [
  { ignores: [".venv/", ".tools/"] },
  {
    files: ["**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "no-restricted-properties": ["error", { property: "innerHTML", message: "Users' text must stay text." }],
      "prefer-const": "error",
    },
  },
  {
    files: ["web/**/*.js"],
    // The newest syntax that Chromium 85 reads whole.
    languageOptions: { ecmaVersion: 2021 },
    plugins: { browsers, compat },
    settings: {
      browserslistOpts: { env: "tv" },
      lintAllEsApis: true,
      polyfills: [
        ...FILLED_IN.map((name) => `Array.${name}`),
        "Object.hasOwn",
        "HTMLDialogElement",
        "navigator.vibrate",
      ],
    },
    rules: {
      "compat/compat": "error",
      "no-restricted-syntax": [
        "error",
        { selector: String.raw`Literal[regex.pattern=/\(\?<[=!]/]`, message: "Safari 15 cannot look behind." },
      ],
      "browsers/methods": ["error", { env: "tv", allow: FILLED_IN }],
    },
  },
  {
    files: ["web/static/js/too-old.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script", globals: { Promise: "readonly" } },
  },
  {
    files: ["web/**/*.css"],
    // Only the Pi's own Chromium loads these.
    ignores: ["web/static/css/hdmi/*"],
    language: "css/css",
    plugins: { browsers, css },
    rules: { "browsers/styles": ["error", { env: "phones", allow: POLISH }] },
  },
  { files: ON_THE_TV, rules: { "browsers/styles": ["error", { env: "tv", allow: POLISH }] } },
];
