// Is it the same in every group, and where did the upset start?

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { chance, openSite, processLink, table } from "./site.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

/** valve → flow → level, where `law` gives each row the valve's weight and a push on the flow. */
function plant(seed, count, law) {
  const draw = chance(seed);
  let [valve, flow, level] = [0, 0, 0];
  return Array.from({ length: count }, (_, i) => {
    const [weight, push] = law(i);
    [valve, flow, level] = [0.5 * valve + draw(), 0.3 * flow + weight * valve + push + draw(), 0.3 * level + 0.8 * flow + draw()];
    return [i, valve, flow, level];
  });
}

const cells = (page, name) => page.getByRole("table", { name }).locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((it) => it.textContent)));

async function analyse(text) {
  const visitor = await site.visit();
  await visitor.drop({ "plant.csv": text });
  await visitor.findCauses();
  return visitor;
}

test("subjects get one layout, their counts and the effect that differs, and the work outlasts a reload", async () => {
  const subject = (weight, k) => plant(k + 1, 400, () => [weight, 0]).map((row) => [k + 1, ...row]);
  const visitor = await analyse(table(["subject", "time", "valve", "flow", "level"], [0.8, 0.8, 0].flatMap(subject)));
  const { page } = visitor;
  await visitor.tab("Groups");
  await page.getByLabel("Split by").selectOption({ label: "Subject" });
  await page.getByRole("heading", { name: "Subject 3" }).waitFor();
  const expected = [["valve", "flow", "arrow", "2 of 3", "yes, p < 0.001"], ["flow", "level", "arrow", "3 of 3", "no"]];
  const effects = async () => (await cells(page, "Effects by group")).map((row) => row.slice(0, 5));
  assert.deepEqual(await effects(), expected);

  const places = await page.locator(".group").evaluateAll((cards) => cards.map((card) => [...card.querySelectorAll(".node")].map((it) => it.getAttribute("transform")).join()));
  assert.equal(places.length, 4);
  assert.equal(new Set(places).size, 1);
  assert.equal(await page.locator(".tracks figure").count(), 2);

  await visitor.kept();
  await page.reload();
  await page.getByRole("heading", { name: "Subject 3" }).waitFor();
  assert.deepEqual(await effects(), expected);
  await visitor.tab("Graph");
  await page.locator(".evidence", { hasText: /Found in \d of 3 subjects/ }).waitFor();
  assert.match(await visitor.save(/report/i), /Which effects differ/);
  await visitor.leave();
});

test("an upset is traced to its origin, and a normal period that is refused leaves a way back", async () => {
  const visitor = await analyse(table(["time", "valve", "flow", "level"], plant(7, 900, (i) => [0.8, i < 600 ? 0 : 1.5])));
  const { page } = visitor;
  await visitor.tab("Where it began");
  await visitor.button("Find changes").click();
  await page.locator(".summary", { hasText: "The likeliest origin is flow." }).waitFor();
  await page.locator(".strips li", { hasText: "flow" }).locator(".mark").waitFor();
  const [origin, follower] = await cells(page, "Changes");
  assert.deepEqual([origin.slice(0, 3), follower.slice(0, 2)], [["flow", "origin", "its level"], ["level", "follows flow"]]);
  assert.ok(Math.abs(origin[3].replace("time ", "") - 600) < 10, origin[3]);

  await visitor.type("Normal until", "500");
  await page.getByText("of the normal period alone: 501 rows").waitFor();
  await page.locator(".changes", { hasText: "The likeliest origin is flow." }).waitFor();
  await visitor.type("Normal until", "5");
  await page.getByRole("alert").filter({ hasText: "let it end later" }).waitFor();
  assert.equal(await page.getByLabel("Normal until").inputValue(), "5");
  await visitor.button("Back to one graph").click();
  await visitor.button("Find changes").waitFor();
  await page.getByText("as saved").waitFor();
  await visitor.leave();
});

test("a link names the split", async () => {
  const visitor = await site.visit({ fragment: `${processLink("seasons", "granger")}&study.of=groups&study.by=season&view.tab=groups` });
  await visitor.page.getByRole("heading", { name: "Jun–Aug" }).waitFor();
  await visitor.page.getByLabel("Split by").selectOption({ label: "Nothing" });
  await visitor.page.waitForURL((url) => !url.hash.includes("study"));
  await visitor.leave();
});
