// How much the page downloads before it answers, as a host that compresses would send it.

import assert from "node:assert/strict";
import { after, before, beforeEach, test } from "node:test";
import { gzippedMegabytes, openSite, oscillation, table } from "./site.js";

let site;
before(async () => (site = await openSite()));
beforeEach(() => site.host.sent.clear());
after(() => site.close());

test("the first graph takes at most 1.2 MB, and no worker", async (t) => {
  site.host.stalled.add("worker.js");
  t.after(() => site.host.stalled.clear());
  const visitor = await site.visit();
  await visitor.page.locator(".graph .edge").first().waitFor();
  const megabytes = gzippedMegabytes(site.host.sent);
  assert.equal((await visitor.edges()).length, 6);
  assert.equal(await visitor.page.locator("#status").getAttribute("data-state"), "running");
  t.diagnostic(`${megabytes} MB`);
  assert.ok(megabytes <= 1.2, `${megabytes} MB`);
  await visitor.leave();
});

test("the fit of a CSV file takes one worker, and at most 2 MB in all", async (t) => {
  const visitor = await site.visit();
  await visitor.drop({ "swing.csv": table(["t", "x", "v"], oscillation()) });
  await visitor.findCauses();
  const megabytes = gzippedMegabytes(site.host.sent);
  assert.deepEqual([...site.host.sent.keys()].filter((name) => name.endsWith(".wasm")), ["page_bg.wasm", "causes_bg.wasm"]);
  assert.deepEqual(await visitor.edges(), ["v→x", "x→v"]);
  t.diagnostic(`${megabytes} MB`);
  assert.ok(megabytes <= 2, `${megabytes} MB`);
  await visitor.leave();
});

test("the other views are fetched when one is first shown, and can be tried again", async () => {
  const visitor = await site.visit();
  await visitor.fit();
  site.host.withheld.add("split_views.wasm");
  await visitor.button("Equations").click();
  await visitor.page.getByRole("alert").filter({ hasText: "could not be loaded" }).waitFor();
  site.host.withheld.clear();
  await visitor.button("Try again").click();
  await visitor.page.locator(".equation").first().waitFor();
  await visitor.page.close();
});
