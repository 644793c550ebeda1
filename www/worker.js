// Starts the binary that `self.part` names, and keeps it for offline use.
// Trunk's own loader leaves a failed download as a rejected promise, which the page cannot see.
const { folder, binary } = self.part;
importScripts(`${folder}${binary}.js`, `${folder}keep.js`);
wasm_bindgen({ module_or_path: `${folder}${binary}_bg.wasm` }).then(
  () => self.keep(folder, ["worker.js", `${binary}.js`, `${binary}_bg.wasm`]),
  reportError,
);
