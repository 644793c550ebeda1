// The site as strangers get it: under its policy, with its manual, and with assistive technology.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { factorsLink, link, openSite, oscillation, table } from "./site.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

test("the policy keeps the page and its workers from another origin", async () => {
  const visitor = await site.visit();
  await visitor.fit();
  // The test's own server, by its other name.
  const elsewhere = new URL("/elsewhere", visitor.page.url().replace("127.0.0.1", "localhost")).href;
  let calls = 0;
  site.host.extra["/elsewhere"] = (_, response) => response.end(`${++calls}`);
  for (const scope of [visitor.page, visitor.page.workers()[0]]) {
    assert.equal(await scope.evaluate((url) => fetch(url, { mode: "no-cors" }).then(() => "sent", () => "refused"), elsewhere), "refused");
  }
  assert.equal(calls, 0);
  await visitor.page.close();
});

test("the page links to the manual, whose pages have their pictures", async () => {
  const visitor = await site.visit();
  const [manual] = await Promise.all([visitor.page.context().waitForEvent("page"), visitor.page.getByRole("link", { name: "Manual" }).click()]);
  await manual.getByRole("link", { name: "What drives what?" }).click();
  await manual.waitForURL(`${visitor.url}manual/questions/what-drives-what.html`);
  assert.deepEqual(new Set(await manual.locator("img").evaluateAll((all) => all.map((image) => image.naturalWidth > 0))), new Set([true]));
  await manual.close();
  await visitor.leave();
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no serious violation on any page, in the ${colorScheme} theme`, async () => {
    const visitor = await site.visit({ colorScheme, reducedMotion: "reduce" });
    const { page } = visitor;
    await page.evaluate(axe.source);
    const found = [];
    const audit = async (where) => {
      const { violations } = await page.evaluate(() => window.axe.run());
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      found.push(...serious.map(({ id, nodes }) => `${where}: ${id} at ${nodes[0].target}`));
    };
    const follow = async (fragment) => {
      await page.evaluate((hash) => (location.hash = hash), fragment);
      await page.locator('#status[data-state="running"]').waitFor();
      await visitor.fit();
    };

    await visitor.fit();
    await page.getByText("Expert settings").click();
    await page.getByText("What you already know").click();
    for (const tab of ["Graph", "Responses", "Equations", "What if", "Model check", "Compare", "Groups", "Where it began", "Why it differs", "What an action did", "Reach a target", "Under a plan"]) {
      await visitor.tab(tab);
      await audit(tab);
    }
    await page.evaluate((hash) => (location.hash = hash), link("lorenz", { method: "pcmci%2B" }));
    await page.getByText("Causes were sought up to").waitFor();
    await audit("lagged");
    await follow(factorsLink({ "data.factors": 3, "data.conditions": 32, "data.samples": 4096, "method.restarts": 2 }));
    await audit("factors");
    await follow(`${link("lorenz", { samples: 1000, method: "forecast" })}&method.steps=50&data.irregularity=0`);
    await audit("forecast");
    await visitor.drop({ "good.csv": table(["t", "x", "v", "gain"], oscillation().map((row) => [...row, 5])) });
    await page.getByLabel("Role of x").waitFor();
    await audit("columns");
    await visitor.button("Benchmarks").click();
    await audit("benchmarks");
    assert.deepEqual(found, []);
    await visitor.leave();
  });
}
