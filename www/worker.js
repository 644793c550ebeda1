// Starts the worker whose binary the query names: `worker.js?dynamics`.
// Trunk's own loader leaves a failed download as a rejected promise, which the page cannot see.
const binary = encodeURIComponent(location.search.slice(1));
importScripts(`./${binary}.js`);
wasm_bindgen({ module_or_path: `./${binary}_bg.wasm` }).catch(reportError);
