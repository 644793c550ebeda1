// The site without a connection, and from one cached release to the next.

import assert from "node:assert/strict";
import { cp, mkdtemp, readFile, readdir, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { ROOT, SITE, factorsLink, openSite, oscillation, processLink, table } from "./site.js";

let site;
before(async () => (site = await openSite({ args: ["--enable-unsafe-webgpu"] })));
afterEach(() => Object.assign(site.host, { reachable: true, folder: SITE, extra: {} }));
after(() => site.close());

const SWING = { "swing.csv": table(["t", "x", "v"], oscillation()) };
const FACTORS = { "data.factors": 2, "data.conditions": 8, "data.samples": 1024 };

/** Waits until the service worker is in charge, and the browser keeps `file` of the present release. */
async function cached(page, file) {
  const isThere = async (name) => Boolean(navigator.serviceWorker.controller && (await caches.match(document.baseURI + name)));
  while (!(await page.evaluate(isThere, file))) await page.waitForTimeout(50);
}

/** A visitor who has seen the first graph, and has the list of what is ready open. */
async function visited() {
  const visitor = await site.visit();
  await visitor.fit();
  await cached(visitor.page, "causes_bg.wasm");
  await visitor.page.getByText("Without a connection").click();
  await visitor.page.getByText("their causes by Automatic: ready").waitFor();
  return visitor;
}

/** Waits until the fit on the screen has ended well, or its worker has told of some progress. */
async function isUnderWay(page, what) {
  const status = page.locator('#status:is([data-state="done"], [data-state="failed"], :has(progress[value]:not([value="0"])))');
  assert.doesNotMatch(await status.innerText(), /No result/, what);
}

test("after one visit causes can be found offline, and what is not ready says so", { timeout: 120_000 }, async () => {
  const visitor = await visited();
  const { page } = visitor;
  site.host.reachable = false;
  await visitor.button("Get the rest ready").click();
  await page.getByRole("alert").filter({ hasText: "could not be made ready" }).waitFor();
  await page.getByText("DYNOTEARS and Granger: not yet").waitFor();
  await page.reload();
  await visitor.drop(SWING);
  await visitor.findCauses();
  await visitor.choose("PCMCI+", "failed");
  assert.match(await page.getByRole("alert").innerText(), /could not be loaded/);
  await page.close();
});

test("once all is ready, every sample and every method opens offline", { timeout: 600_000 }, async () => {
  const visitor = await visited();
  const { page } = visitor;
  await visitor.button("Get the rest ready").click();
  await visitor.button("Get the rest ready").waitFor({ state: "hidden" });
  site.host.reachable = false;
  await page.reload();
  await visitor.fit();

  const samples = await page.locator(".sidebar .choice strong").allInnerTexts();
  assert.ok(samples.length > 20, `${samples}`);
  for (const title of samples) {
    await visitor.button(title).first().click();
    await page.getByRole("heading", { name: title }).first().waitFor();
    if (title.includes("airport")) await visitor.button("Find causes").click();
    await isUnderWay(page, title);
  }

  const open = async (fragment) => {
    await page.goto("about:blank");
    await page.goto(visitor.url + fragment);
  };
  const tried = new Set();
  for (const fragment of [`${processLink("lags")}&data.samples=300`, factorsLink(FACTORS)]) {
    await open(fragment);
    for (const label of await page.getByLabel("Method", { exact: true }).evaluate(({ options }) => [...options].map((it) => it.label))) {
      if (tried.has(label)) continue;
      tried.add(label);
      await page.getByLabel("Method", { exact: true }).selectOption({ label });
      await isUnderWay(page, label);
    }
  }
  assert.ok(tried.size >= 18, `${[...tried]}`);
  await open(factorsLink({ ...FACTORS, "method.name": "idol", "method.steps": 5, "method.backend": "gpu" }));
  await visitor.fit();
  assert.match(await visitor.save("Result as JSON"), /The GPU was asked for/);

  await page.getByLabel("Open a recording").setInputFiles(join(ROOT, "crates/formats/tests/fixtures/formats/hours.xls"));
  await page.getByLabel("Role of when", { exact: true }).waitFor();
  await page.close();
});

test("index.html still opens on a host that redirects it", async () => {
  const visitor = await visited();
  site.host.extra[`${new URL(visitor.url).pathname}index.html`] = (_, response) => response.writeHead(308, { location: "./" }).end();
  await visitor.page.goto(`${visitor.url}index.html`);
  await visitor.fit();
  await visitor.leave();
});

test("an update takes no file from the release before it, keeps all work, and then opens offline", { timeout: 120_000 }, async (t) => {
  const next = await mkdtemp(join(tmpdir(), "causeway-"));
  t.after(() => rm(next, { recursive: true }));
  await cp(SITE, next, { recursive: true });
  const old = (await readdir(next)).find((name) => /^v\d+$/.test(name));
  await rename(join(next, old), join(next, "v0"));
  for (const file of ["index.html", "v0/index.html"]) {
    await writeFile(join(next, file), (await readFile(join(next, file), "utf8")).replace(old, "v0"));
  }

  const visitor = await visited();
  const { page } = visitor;
  await visitor.drop(SWING);
  await visitor.findCauses();
  await visitor.kept();
  site.host.folder = next;
  visitor.requests.length = 0;
  await page.reload();
  await page.getByText("as saved").waitFor();
  await cached(page, "causes_bg.wasm");
  await cached(page, "projects_bg.wasm");
  while ((await page.evaluate(() => caches.keys())).some((name) => name.includes(old))) await page.waitForTimeout(50);
  site.host.reachable = false;
  await page.reload();
  await page.getByText("as saved").waitFor();
  assert.match(await page.evaluate(() => document.baseURI), /\/v0\/$/);
  assert.deepEqual(visitor.requests.filter((url) => url.includes(old)), []);
  await page.close();
});
