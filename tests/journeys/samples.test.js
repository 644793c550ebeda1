import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { link, openSite } from "./site.js";

const SPRING = ["v1→x1", "v2→x2", "x1→v1", "x1→v2", "x2→v1", "x2→v2"];

let site;
before(async () => (site = await openSite()));
after(() => site.close());

test("the page opens on a sample, whose edges can be read and whose nodes can be moved", async () => {
  const visitor = await site.visit();
  const { page } = visitor;
  const { seconds, workerBytes } = await visitor.fit();
  assert.ok(seconds > 0 && workerBytes > 0);
  assert.deepEqual(await visitor.edges(), SPRING);
  assert.match(await page.locator(".truth").innerText(), /6 right, 0 false, 0 missed/);

  await visitor.button("x1 drives v1").press("Enter");
  await page.locator(".evidence").getByText(/more x1 lowers the rate of v1/).waitFor();
  assert.match(await page.locator(".graph .edge.selected title").textContent(), /^x1 → v1/);

  const left = async () => parseFloat((await visitor.places())[0].slice("translate(".length));
  const from = await left();
  await visitor.dragNode(40);
  assert.ok(Math.abs((await left()) - from - 40) < 2);
  assert.deepEqual(visitor.requests.filter((url) => /training|neural|lagged/.test(url)), []);
  await visitor.leave();
});

test("a link reproduces a demo, with any number of workers", async () => {
  const author = await site.visit({ cores: 1 });
  await author.button("Small random network").click();
  await author.page.getByLabel("Noise").fill("0.03");
  await author.page.getByLabel("Seed").fill("7");
  await author.page.getByLabel("Seed").press("Enter");
  assert.equal((await author.fit()).workers, "1");
  const fragment = new URL(author.page.url()).hash;
  assert.match(fragment, /system=er5&data.seed=7&data.noise=0.03/);

  const reader = await site.visit({ fragment, cores: 3 });
  assert.equal((await reader.fit()).workers, "3");
  const result = async (visitor) => ({ ...JSON.parse(await visitor.save("Result as JSON")), seconds: 0 });
  assert.deepEqual(await result(reader), await result(author));

  await reader.page.evaluate((hash) => (location.hash = hash), link("lorenz"));
  await reader.page.getByRole("heading", { name: "Lorenz attractor" }).waitFor();
  await author.leave();
  await reader.leave();
});

test("what is known is set by clicking, is obeyed, and is in the link", async () => {
  const visitor = await site.visit();
  await visitor.fit();
  await visitor.page.getByText("What you already know").click();
  await visitor.button("v2 → x1: open").click();
  await visitor.button("x2 → v1: open").click();
  await visitor.button("x2 → v1: required").click();
  await visitor.page.getByLabel("Nothing drives v2").check();
  await visitor.fit();
  const edges = await visitor.edges();
  assert.ok(edges.includes("v2→x1") && !edges.includes("x2→v1") && !edges.some((edge) => edge.endsWith("v2")), `${edges}`);
  const reader = await site.visit({ fragment: await visitor.share("To this simulation") });
  await reader.fit();
  assert.deepEqual(await reader.edges(), edges);
  await visitor.leave();
  await reader.leave();
});

test("the paper's score runs with both kernels", async () => {
  const visitor = await site.visit({ fragment: link("spring", { samples: 100 }) });
  await visitor.page.getByLabel("Method", { exact: true }).selectOption("CaDyT, as published");
  await visitor.page.getByText("Expert settings").click();
  for (const [kernel, label] of [["rbf", "Any smooth law (RBF)"], ["polynomial", "Polynomial"]]) {
    await visitor.page.getByLabel("Kernel").selectOption(label);
    await visitor.fit();
    const { settings, candidates, edges } = JSON.parse(await visitor.save("Result as JSON"));
    assert.deepEqual([settings.name, settings.kernel], ["cadyt-paper", kernel]);
    assert.ok(candidates.length >= 12 && candidates.every(({ score }) => Number.isFinite(score)));
    assert.equal((await visitor.edges()).length, edges.length);
  }
  await visitor.leave();
});

test("cancel ends the workers, and the page carries on", async () => {
  const visitor = await site.visit({ fragment: link("er15", { method: "cadyt-paper" }), cores: 2 });
  const { page } = visitor;
  await page.locator(".graph .node.pending").first().waitFor();
  const workers = page.workers();
  assert.ok(workers.length > 0);
  await Promise.all([...workers.map((worker) => new Promise((end) => worker.once("close", end))), visitor.button("Cancel").click()]);
  await visitor.fit("cancelled");
  await visitor.button("Two masses").click();
  await page.getByRole("heading", { name: "Two masses" }).waitFor();
  await visitor.fit();
  assert.deepEqual(await visitor.edges(), SPRING);
  await visitor.leave();
});

test("a worker that cannot be loaded is reported, and can be tried again", async () => {
  for (const file of ["worker.js", "causes_bg.wasm"]) {
    site.host.withheld.add(file);
    const visitor = await site.visit();
    await visitor.fit("failed");
    site.host.withheld.clear();
    assert.match(await visitor.page.getByRole("alert").innerText(), /could not be loaded/);
    await visitor.button("Run again").click();
    await visitor.fit();
    await visitor.page.close();
  }
});
