import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { factorsLink, link, openSite, realData } from "./site.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

test("the slider draws fewer and more edges with no new fit", async () => {
  const visitor = await site.visit({ fragment: link("spring") });
  const { seconds } = await visitor.fit();
  const slider = visitor.page.getByLabel("Edges to draw");
  await slider.fill("2");
  assert.equal((await visitor.edges()).length, 2);
  await slider.fill("9");
  await visitor.page.getByText("not chosen").first().waitFor();
  await visitor.button("Reset").click();
  assert.equal((await visitor.edges()).length, 6);
  assert.equal((await visitor.fit()).seconds, seconds);
  await visitor.leave();
});

test("a held velocity moves its mass, and leaving the data is warned of", async () => {
  const visitor = await site.visit();
  const { page } = visitor;
  await visitor.fit();
  await visitor.tab("What if");
  await page.getByLabel("Treatment of v1").selectOption("is held at");
  for (const [label, value] of [["Value for x1", "0"], ["Value for v1", "2"], ["Duration", "10"]]) {
    await page.getByLabel(label).fill(value);
    await page.getByLabel(label).press("Enter");
  }
  await page.getByText(/^x1: ends at (19\.9|20)/).waitFor();
  await page.getByText("outside its recorded range").waitFor();
  await page.getByLabel("Duration").fill("-1");
  await page.getByLabel("Duration").press("Enter");
  await page.getByRole("alert").filter({ hasText: "the duration must be above 0" }).waitFor();
  await visitor.leave();
});

test("one click compares four methods, and any of them opens in full", async () => {
  const visitor = await site.visit({ fragment: link("lorenz") });
  await visitor.fit();
  await visitor.tab("Compare");
  assert.equal(await visitor.page.locator(".compared .network").count(), 4);
  assert.match(await visitor.page.getByRole("table", { name: "Agreement" }).innerText(), /[34] of 4/);
  await visitor.button("Open VARLiNGAM in full").click();
  await visitor.fit();
  await visitor.page.getByText("The sampling is uneven").waitFor();
  await visitor.page.getByText("Causes were sought up to").waitFor();
  await visitor.leave();
});

test("a link to a benchmark runs it, and fills in a table that can be saved and outlasts a change of seeds", async () => {
  const visitor = await site.visit({ fragment: "#benchmarks=systems&seeds=1" });
  await visitor.fit();
  const row = (name) => visitor.page.getByRole("row").filter({ hasText: name });
  assert.match(await row("spring").innerText(), /cadyt\s+1\s+0\.\d{3}/);
  await visitor.type("Seeds", "2");
  await visitor.page.getByText("These figures are of the last run.").waitFor();
  const [download] = await Promise.all([visitor.page.waitForEvent("download"), visitor.button("Save as CSV").click()]);
  assert.match(await readFile(await download.path(), "utf8"), /^data,method,seeds,[^]*\nspring,cadyt,1,0\.\d{3},/);
  await visitor.page.getByLabel("Table", { exact: true }).selectOption("iCReN: Table 2");
  assert.match(await row("idol").first().innerText(), /0\.468/);
  assert.equal(new URL(visitor.page.url()).hash, "#benchmarks=factors");
  await visitor.button("Analyse").click();
  await visitor.page.locator(".graph").waitFor();
  await visitor.leave();
});

test("burn trains a forecast on WebGPU as it does on the CPU", async (t) => {
  const withAdapter = await openSite({ args: ["--enable-unsafe-webgpu"] });
  t.after(() => withAdapter.close());
  const errors = [];
  for (const backend of ["cpu", "gpu"]) {
    const settings = `&method.encoder=beta-vae&method.steps=30&method.horizon=1&method.backend=${backend}`;
    const visitor = await withAdapter.visit({ fragment: `${link("spring", { samples: 400, method: "forecast" })}&data.irregularity=0${settings}` });
    visitor.page.setDefaultTimeout(400_000);
    await visitor.fit();
    errors.push(JSON.parse(await visitor.save("Result as JSON")).model.forecast.scores[0].errors[0]);
    await visitor.leave();
  }
  assert.ok(Math.abs(errors[1] / errors[0] - 1) < 0.05, `${errors}`);
});

test("a baseline that is sent to a GPU where there is none says what to do", async () => {
  const visitor = await site.visit({ fragment: factorsLink({ "data.samples": 1024, "method.name": "beta-vae", "method.backend": "gpu" }) });
  await visitor.fit("failed");
  assert.match(await visitor.page.getByRole("alert").innerText(), /WebGPU offers no adapter here; choose the back end/);
  await visitor.page.close();
});

test("a baseline trains before the visitor's eyes, and can be stopped with its factors kept", async () => {
  const data = { "data.factors": 3, "data.conditions": 16, "data.samples": 4096 };
  const visitor = await site.visit({ fragment: factorsLink({ ...data, "method.name": "idol", "method.steps": 100000 }) });
  await visitor.page.locator(".unmixing .clouds").waitFor();
  await visitor.button("Stop and keep").click();
  await visitor.fit();
  assert.match(await visitor.page.getByRole("table", { name: "Correlations" }).innerText(), /z3[^]*x3/);
  assert.equal((await visitor.save("Factors as CSV")).trim().split("\n").length, 4097);
  await visitor.leave();
});

test("the real sample opens, and is offered the weather recipe", async () => {
  const visitor = await site.visit();
  const fetched = [];
  visitor.page.context().on("request", (request) => fetched.push(request.url()));
  await visitor.button("Weather at JFK airport").click();
  await visitor.button(/^Forecast$/).click();
  await visitor.fit();
  const { settings, model } = JSON.parse(await visitor.save("Result as JSON"));
  assert.equal(settings.recipe, "weather");
  assert.ok(model.forecast.contest.standings.some(({ contender }) => contender === "laws"), "the laws take part");
  assert.deepEqual(fetched.filter((url) => /neural|training/.test(url)), []);
  assert.match(await visitor.page.locator(".outlook").innerText(), /90% band[^]*% relative humidity/);
  await visitor.leave();
});

test("three people's gait is forecast in millimetres", realData, async () => {
  const visitor = await site.visit();
  visitor.page.setDefaultTimeout(240_000);
  await visitor.openReal("gait");
  await visitor.button(/^Forecast$/).click();
  await visitor.fit();
  assert.match(await visitor.page.locator(".errors").innerText(), /mean distance, mm[^]*1\.92 s/);
  assert.match(await visitor.page.locator(".outlook").innerText(), /comes from analogues[^]*mm from the middle of the pelvis/);
  await visitor.page.getByLabel("Shown run").selectOption({ index: 2 });
  await visitor.page.locator(".outlook polygon").waitFor({ state: "attached" });
  await visitor.leave();
});
