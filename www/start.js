// Starts the page, and then keeps it for offline use in place of any earlier release.
import "./keep.js";
import start from "./page.js";

const FILES = ["start.js", "keep.js", "page.js", "split.js", "page_bg.wasm", "base.css", "layout.css", "figures.css", "icon.svg", "index.html", "samples/opening.json"];
// Enough to open a file and find its causes.
const WORKERS = ["worker.js", "causes.js", "causes_bg.wasm"];

try {
  await start();
} catch (error) {
  document.querySelector(".loading").textContent = "Causeway could not be loaded. Check the connection, and reload the page.";
  throw error;
}

// The first fit has the cores to itself.
await new Promise((resume) => setTimeout(resume, 2500));

const folder = document.baseURI;
const site = new URL("..", folder).href;
if ("serviceWorker" in navigator && (await self.keep(folder, [...FILES, ...WORKERS]))) {
  const isEarlier = (name) => name !== folder && name.replace(/[^/]+\/$/, "") === site;
  await Promise.all((await caches.keys()).filter(isEarlier).map((name) => caches.delete(name)));
  await navigator.serviceWorker.register(`${site}offline.js`);
}
