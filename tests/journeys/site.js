// The built site, served under a sub-path, and a visitor to it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SUB_PATH = "/some/where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

/** The built site, or the one that CAUSEWAY_SITE names, such as an unpacked release. */
export const SITE = process.env.CAUSEWAY_SITE ?? join(ROOT, "dist");

/**
 * Serves the site. A test may change `host`: the `folder` that it serves, the names of `withheld`
 * files and of `stalled` ones, which never arrive, whether it is `reachable`, and `extra` handlers
 * by path. `sent` has the contents of the files that were sent, by name.
 */
export async function serveSite() {
  const host = { folder: SITE, withheld: new Set(), stalled: new Set(), reachable: true, extra: {}, sent: new Map() };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    if (!host.reachable) return request.socket.destroy();
    if (host.extra[path]) return host.extra[path](request, response);
    const file = path.slice(SUB_PATH.length) || "index.html";
    if (host.stalled.has(basename(file))) return;
    const served = path.startsWith(SUB_PATH) && !host.withheld.has(basename(file));
    const body = served && (await readFile(join(host.folder, file)).catch(() => null));
    if (body) host.sent.set(basename(file), body);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "text/plain" });
    response.end(body || "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { host, server, url: `http://127.0.0.1:${server.address().port}${SUB_PATH}` };
}

/** Serves the site and starts the Chromium that CHROME names, with `args`. */
export async function openSite({ args = [] } = {}) {
  const { host, server, url: own } = await serveSite();
  const browser = await chromium.launch({ executablePath: process.env.CHROME ?? "/usr/bin/chromium", args });
  return {
    host,
    /** Opens the page in a new profile. `cores` is what the browser then claims to have. */
    async visit({ url = own, fragment = "", cores, ...options } = {}) {
      const profile = await browser.newContext({ viewport: { width: 1400, height: 900 }, ...options });
      profile.setDefaultTimeout(60_000);
      const page = await profile.newPage();
      if (cores) {
        await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
      }
      const visitor = new Visitor(page, url);
      await page.goto(url + fragment);
      return visitor;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** The size of the files that a host has `sent`, each compressed by gzip. */
export const gzippedMegabytes = (sent) => [...sent.values()].reduce((sum, body) => sum + gzipSync(body).length, 0) / 1e6;

class Visitor {
  /** Errors in the console, and requests beyond the site. */
  faults = [];
  /** Every address that was asked for. */
  requests = [];

  constructor(page, url) {
    this.page = page;
    this.url = url;
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("request", (request) => {
      this.requests.push(request.url());
      if (!request.url().startsWith(url) && !request.url().startsWith("blob:")) this.faults.push(request.url());
    });
  }

  button(name) {
    return this.page.getByRole("button", { name });
  }

  /** Opens the page in another tab of the same profile, after `prepare` has had it. */
  async openTab(prepare = () => {}) {
    const visitor = new Visitor(await this.page.context().newPage(), this.url);
    await prepare(visitor.page);
    await visitor.page.goto(this.url);
    return visitor;
  }

  /** Types into a field, and leaves it. */
  async type(label, text) {
    await this.page.getByLabel(label, { exact: true }).fill(text);
    await this.page.getByLabel(label, { exact: true }).press("Enter");
  }

  /** Chooses another method, and waits for its fit. */
  async choose(label, expected) {
    await this.page.getByLabel("Method", { exact: true }).selectOption({ label });
    return this.fit(expected);
  }

  /** Drags a node of the graph a little to the right. */
  async dragNode(by = 60, index = 0) {
    const node = this.page.locator(".graph .node").nth(index);
    await node.hover();
    const { x, y, width, height } = await node.boundingBox();
    await this.page.mouse.down();
    await this.page.mouse.move(x + width / 2 + by, y + height / 2);
    await this.page.mouse.up();
  }

  /** Where the graph's nodes are, once they have been laid out for its width. */
  async places() {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    return this.page.locator(".graph .node").evaluateAll((nodes) => nodes.map((node) => node.getAttribute("transform")));
  }

  /** Waits for the fit to end, and gives its state, seconds, workers and workerBytes. */
  async fit(expected = "done") {
    const status = this.page.locator('#status:not([data-state="running"])');
    const data = await status.evaluate((element) => ({ ...element.dataset }));
    assert.equal(data.state, expected, await status.innerText());
    return data;
  }

  /** The Edges table, as sorted `cause→effect`. */
  async edges() {
    const rows = this.page.getByRole("table", { name: "Edges" }).locator("tbody tr");
    return rows.evaluateAll((all) => all.map(({ cells }) => `${cells[0].textContent}→${cells[1].textContent}`).sort());
  }

  /** Drops files, given as `{ name: text }`, on the page. */
  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle((entries) => {
      const data = new DataTransfer();
      entries.forEach(([name, text]) => data.items.add(new File([text], name)));
      return data;
    }, Object.entries(files));
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  /** Picks the files of a folder of real recordings, as the file dialog would. */
  async openReal(folder) {
    const names = (await readdir(join(DATA, folder))).sort();
    await this.page.getByLabel("Open a recording").setInputFiles(names.map((name) => join(DATA, folder, name)));
  }

  /** Opens a tab of the result, and waits for what it computes. */
  async tab(name) {
    const topics = { "What happened": ["Where it began", "Why it differs", "What an action did"], "What to do": ["Reach a target", "Under a plan", "What if"], "Does it hold": ["Model check", "Compare"] };
    const topic = Object.keys(topics).find((title) => topics[title].includes(name)) ?? "What drives what";
    const opener = this.page.getByRole("navigation", { name: "Result" }).getByRole("button", { name: topic });
    if ((await opener.getAttribute("aria-pressed")) !== "true") await opener.click();
    await this.page.getByRole("navigation", { name: "Sides of this question" }).getByRole("button", { name }).click();
    const ready = { "What if": '[data-busy="false"] .prediction', Compare: '[data-busy="false"] .compared', Equations: ".equation", Responses: '.responses[data-busy="false"] figure', "Model check": ".free-run", Groups: ".asking", "Where it began": ".asking" };
    await this.page.locator(ready[name] ?? (topic in topics ? ".question" : ".graph")).first().waitFor();
  }

  async findCauses(expected) {
    await this.button("Find causes").click();
    await this.button("Choose its columns").waitFor();
    return this.fit(expected);
  }

  /** The text of the file that an entry of the Save menu gives. */
  async save(entry, encoding = "utf8") {
    await this.button(/^Save$/).click();
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.locator("#save").getByRole("button", { name: entry }).click()]);
    return readFile(await download.path(), encoding);
  }

  /** The fragment of the link that an entry of the link menu copies. */
  async share(entry) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.button(/Copy link|Link copied/).click();
    await this.button(entry).click();
    let address = "";
    for (let tries = 0; !address && tries < 600; tries++) {
      await this.page.waitForTimeout(50);
      address = await this.page.evaluate(() => navigator.clipboard.readText());
    }
    return new URL(address).hash;
  }

  /** Waits until the work on the screen is kept in the browser. */
  kept() {
    return this.page.locator('.kept[data-behind="false"]').waitFor();
  }

  /** Leaves, and fails if anything went wrong unseen. */
  async leave() {
    const profile = this.page.context();
    await (profile.pages().length > 1 ? this.page : profile).close();
    assert.deepEqual(this.faults, []);
  }
}

/** The link to a simulation. */
export function link(system, { seed = 1, samples, method = "cadyt" } = {}) {
  const size = samples ? `&data.samples=${samples}` : "";
  return `#version=1&data.source=simulation&data.system=${system}&data.seed=${seed}${size}&method.name=${method}`;
}

/** The link to a simulated process. */
export const processLink = (process, method = "auto") => `#version=1&data.source=process-simulation&data.process=${process}&method.name=${method}`;

/** The link to a simulation of hidden factors, with more `fields` such as `data.factors`. */
export function factorsLink(fields = {}) {
  return `#${new URLSearchParams({ version: 1, "data.source": "latent-simulation", "method.name": "icren-t", ...fields })}`;
}

/** A little noise that is the same on every run. */
export const noise = (i) => ((Math.sin(i * 12.9898) * 43758.5453) % 1) / 200;

/** A source of numbers that are nearly normal, and the same for the same `seed`. */
export function chance(seed) {
  const uniform = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  return () => Array.from({ length: 12 }, uniform).reduce((sum, it) => sum + it, -6);
}

/** A mass on a spring as rows of time, position and velocity. */
export function oscillation(phase = 0) {
  const row = (t, i) => [t, Math.sin(t + phase) + noise(i), Math.cos(t + phase) + noise(i + 1000)];
  return Array.from({ length: 200 }, (_, i) => row(i / 10, i));
}

export const table = (header, rows, separator = ",") => [header, ...rows].map((row) => row.join(separator)).join("\n");

/** The folder of real recordings, and the option that skips a test without it. */
export const DATA = process.env.CAUSEWAY_DATA;
export const realData = { skip: !DATA && "needs CAUSEWAY_DATA" };

/** Edges or findings, as `Visitor.edges` gives them. */
export const pairs = (edges) => edges.map(({ cause, effect }) => `${cause}→${effect}`).sort();

/** The result that the built `causeway` command prints. */
export function command(...args) {
  const json = (program, words) => JSON.parse(execFileSync(program, words, { cwd: ROOT, maxBuffer: Infinity }));
  const { target_directory } = json("cargo", ["metadata", "--no-deps", "--format-version", "1"]);
  return json(join(target_directory, "debug", "causeway"), [...args, "--format", "json"]);
}
