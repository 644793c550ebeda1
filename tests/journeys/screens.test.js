// The page on a phone and a laptop, and from the keyboard.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { link, openSite, processLink } from "./site.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const LAPTOP = { width: 1280, height: 800 };

/** The headings of the tables that have to be scrolled sideways. */
const cutTables = (page) => page.locator(".scroll:has(> table)").evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.querySelector("thead").innerText));

test("a phone's first screen has the answer", async () => {
  const visitor = await site.visit({ viewport: { width: 390, height: 664 } });
  await visitor.fit();
  const { y, height } = await visitor.page.locator(".summary").boundingBox();
  assert.ok(y + height < 664, `${y} + ${height}`);
  await visitor.leave();
});

test("on a laptop no column of the groups or of a forecast is cut off", async () => {
  const grouped = await site.visit({ viewport: LAPTOP, fragment: `${processLink("seasons")}&study.of=groups&study.by=season&view.tab=groups` });
  await grouped.page.getByRole("table", { name: "Effects by group" }).waitFor();
  assert.deepEqual(await cutTables(grouped.page), []);
  await grouped.leave();

  const forecast = await site.visit({ viewport: LAPTOP });
  await forecast.button("Weather at JFK").click();
  await forecast.button(/^Forecast/).click();
  await forecast.button("Choose its columns").waitFor();
  await forecast.fit();
  assert.ok((await forecast.page.getByRole("table").count()) > 0);
  assert.deepEqual(await cutTables(forecast.page), []);
  await forecast.leave();
});

test("the zoom buttons lie clear of the drawing", async () => {
  const visitor = await site.visit();
  await visitor.fit();
  const [zoom, frame] = await Promise.all([".zoom", ".frame"].map((it) => visitor.page.locator(it).first().boundingBox()));
  assert.ok(zoom.y + zoom.height <= frame.y || frame.y + frame.height <= zoom.y);
  await visitor.leave();
});

test("the keyboard skips the side bar, and keeps its place after Cancel", async () => {
  const visitor = await site.visit({ fragment: link("er15", { method: "cadyt-paper" }) });
  const { page } = visitor;
  await visitor.button("Cancel").waitFor();
  const seed = page.getByLabel("Seed", { exact: true });
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  for (let tabs = 0; !(await seed.evaluate((it) => it === document.activeElement)); tabs++) {
    assert.ok(tabs < 6);
    await page.keyboard.press("Tab");
  }

  await visitor.button("Cancel").press("Enter");
  await visitor.fit("cancelled");
  await page.waitForFunction(() => document.activeElement !== document.body);
  if (!(await visitor.button("Run again").evaluate((it) => it === document.activeElement))) await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Run again");
  await visitor.leave();
});
