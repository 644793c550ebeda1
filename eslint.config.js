import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  { files: ["www/start.js", "www/keep.js"], languageOptions: { globals: globals.browser } },
  { files: ["www/offline.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["www/worker.js"], languageOptions: { globals: { ...globals.worker, wasm_bindgen: "readonly" } } },
  // Journeys run in Node.js, and hand some of their functions to the browser.
  { files: ["tests/**", "benches/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
