// Graphs and tables of real files, measured as the browser draws them.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { DATA, chance, link, openSite, realData, table } from "./site.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

/** Runs in the page, and gives all that is amiss with the drawing. */
function faultsOf(svg) {
  const faults = [];
  const box = (element) => element.getBoundingClientRect();
  const holds = (outer, inner) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const nodes = [...svg.querySelectorAll(".node > rect")].map(box);
  for (const line of svg.querySelectorAll(".line")) {
    const [length, toScreen] = [line.getTotalLength(), line.getScreenCTM()];
    const points = Array.from({ length: Math.ceil(length / 12) }, (_, i) => line.getPointAtLength(12 * i).matrixTransform(toScreen));
    const isBehind = ({ x, y }) => nodes.some(({ left, right, top, bottom }) => x > left && x < right && y > top && y < bottom);
    if (points.some(isBehind)) faults.push(`behind a node: ${line.parentNode.textContent}`);
    if (!holds(box(svg), box(line))) faults.push(`outside: ${line.parentNode.textContent}`);
  }
  for (const text of svg.querySelectorAll("text")) {
    const { a, b } = text.getScreenCTM();
    if (parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b) < 11) faults.push(`small: ${text.textContent}`);
    if (!holds(box(text.parentNode.querySelector(":scope > rect") ?? svg), box(text)) || !holds(box(svg), box(text))) faults.push(`outside: ${text.textContent}`);
  }
  return faults;
}

const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

/** Resizes the window, and waits for the drawing to follow. */
async function resize(page, width) {
  await page.setViewportSize({ width, height: 900 });
  await page.evaluate(async () => {
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
  });
}

for (const [name, path] of [["the airport sample"], ["IT monitoring", "it-monitoring/storm_data_normal.csv"], ["42 gauges", "wide/gauges_42.csv"]]) {
  test(`every view of ${name} can be read, on a phone and on a desk`, path ? realData : {}, async () => {
    const visitor = await site.visit({ reducedMotion: "reduce" });
    const { page } = visitor;
    await (path ? page.getByLabel("Open a recording").setInputFiles(join(DATA, path)) : visitor.button("Weather at JFK airport").click());
    await visitor.button("Find causes").click();
    await page.getByRole("button", { name: "Choose its columns" }).waitFor();
    await visitor.choose("PCMCI+");
    for (const form of ["Collapsed", "Unrolled", "Matrix"]) {
      await visitor.button(form).click();
      for (const width of [390, 1280]) {
        await resize(page, width);
        assert.ok((await page.locator(".graph .network .edge").count()) >= (await visitor.edges()).length);
        assert.deepEqual([await page.locator(".graph .network").evaluate(faultsOf), await overflow(page)], [[], 0], `${form} at ${width}`);
      }
    }
    await visitor.leave();
  });
}

test("a selected variable shows its causes and effects, and the drawing zooms and pans", async () => {
  const visitor = await site.visit({ fragment: link("spring", { method: "auto" }) });
  const { page } = visitor;
  await visitor.fit();
  await page.locator(".graph .node").filter({ hasText: "x1" }).click();
  const listed = (name) => page.getByRole("list", { name, exact: true }).getByRole("button").allInnerTexts();
  assert.deepEqual([await listed("Causes"), (await listed("Effects")).sort()], [["v1 → x1"], ["x1 → v1", "x1 → v2"]]);
  assert.equal(await page.locator(".graph .edge:not(.faded)").count(), 3);

  const [frame, drawing] = [page.locator(".graph .frame"), page.locator(".graph .network")];
  const { width } = await drawing.boundingBox();
  for (let i = 0; i < 3; i++) await page.locator(".graph").getByRole("button", { name: "Zoom in" }).click();
  assert.ok((await drawing.boundingBox()).width > 1.9 * width);
  await frame.hover({ position: { x: 20, y: 20 } });
  const [from, corner] = [await frame.evaluate((it) => it.scrollLeft), await frame.boundingBox()];
  await page.mouse.down();
  await page.mouse.move(corner.x + 70, corner.y + 20);
  await page.mouse.up();
  assert.equal(await frame.evaluate((it) => it.scrollLeft), from - 50);
  await visitor.leave();
});

test("long names are whole and apart in every table and form, from 320 px to 1920", async () => {
  const names = ["inlet", "outlet"].map((end) => `Temperature_of_the_cooling_water at the ${end} of the second heat exchanger (°C)`);
  const draw = chance(3);
  const rows = Array.from({ length: 300 }, (_, i) => [new Date(1.7e12 + 36e5 * i).toISOString(), Math.sin(i / 9) + draw() / 200, Math.cos(i / 9) + draw() / 200]);
  const visitor = await site.visit({ viewport: { width: 320, height: 700 } });
  const { page } = visitor;
  const check = async (where) => {
    for (const width of [1920, 320]) {
      await resize(page, width);
      const cut = await page.locator("main :is(td, th, b, .name, .cells span)").evaluateAll((all) => all.filter((it) => !it.closest("thead") && it.clientWidth && it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent));
      assert.deepEqual([await overflow(page), cut], [0, []], `${where} at ${width}`);
    }
  };
  await visitor.drop({ "plant.csv": table(["time", ...names], rows) });
  await page.getByText("2023-11-14 22:13:20 to 2023-11-27 09:13:20, every 1 hour").waitFor();
  await check("columns");
  await visitor.findCauses();
  await page.getByText("What you already know").click();
  await visitor.button(`${names[0]} → ${names[1]}: open`).click();
  await visitor.choose("CaDyT");
  assert.ok(await page.getByRole("table", { name: "Edges" }).getByText("required").isVisible());
  const captions = await page.locator(".graph .node").evaluateAll((all) => all.map((node) => [...node.querySelectorAll("text")].map((it) => it.textContent).join()));
  assert.equal(new Set(captions).size, 2);
  await page.getByRole("button", { name: /^Show the evidence/ }).last().click();
  await page.waitForFunction(() => Math.abs(document.querySelector(".evidence").getBoundingClientRect().top - 150) < 170);
  for (const tab of ["Graph", "Responses", "Equations", "What if", "Model check", "Compare", "Groups", "Where it began", "Why it differs", "What an action did", "Reach a target", "Under a plan"]) {
    await visitor.tab(tab);
    await check(tab);
    if (tab === "Equations") assert.match(await page.locator(".formula").first().innerText(), /per hour$/);
    if (tab === "What if") assert.equal(await page.getByLabel("Duration").inputValue(), "100");
  }
  await visitor.button("Benchmarks").click();
  await check("benchmarks");
  await visitor.leave();
});
