// The work that the browser keeps.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { openSite, oscillation, table } from "./site.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const EDGES = ["v→x", "x→v"];
const SWING = { "swing.csv": table(["t", "x", "v"], oscillation()) };

async function analyse(options) {
  const visitor = await site.visit(options);
  await visitor.drop(SWING);
  await visitor.findCauses();
  await visitor.kept();
  return visitor;
}

const results = ({ page }) => page.getByRole("list", { name: "Its results" }).locator("strong").allInnerTexts().then((all) => all.map((it) => it.split(":")[0]));

/** From the next load on, counts the writes to the database, or refuses them. */
function watchWrites(isFull) {
  const { put } = IDBObjectStore.prototype;
  window.writes = 0;
  IDBObjectStore.prototype.put = function (...what) {
    window.writes++;
    if (isFull) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, what);
  };
}

test("opening writes nothing, and an older tab overwrites no newer work", async () => {
  const first = await analyse();
  const second = await first.openTab((page) => page.addInitScript(watchWrites, false));
  await second.page.getByText("as saved").waitFor();
  await first.choose("Granger");
  await first.kept();
  await second.button(/^swing.csv/).click();
  await second.page.getByText("200 rows").waitFor();
  assert.equal(await second.page.evaluate(() => window.writes), 0);

  await second.dragNode();
  await second.kept();
  const third = await first.openTab();
  await third.page.getByText("Causes were sought up to").waitFor();
  assert.deepEqual(await results(third), ["Granger", "Automatic"]);
  await third.button(/^Automatic/).click();
  await third.page.locator(".summary").waitFor();
  assert.deepEqual(await third.places(), await second.places());
  for (const visitor of [third, second, first]) await visitor.leave();
});

test("a double click removes one recording, and that can be undone", async () => {
  const visitor = await analyse();
  const { page } = visitor;
  await visitor.drop({ "other.csv": SWING["swing.csv"] });
  await visitor.findCauses();
  await visitor.kept();
  const names = () => page.locator(".kept > li > .entry strong").allInnerTexts();
  await visitor.button("Remove other.csv").dblclick({ delay: 200 });
  await visitor.kept();
  assert.deepEqual(await names(), ["swing.csv"]);
  await visitor.button(/^Undo$/).click();
  await visitor.button(/^other.csv/).waitFor();
  await page.reload();
  await page.getByText("as saved").waitFor();
  assert.deepEqual([await names(), await visitor.edges()], [["other.csv", "swing.csv"], EDGES]);
  await page.getByText("Safari does after seven days").waitFor();
  await visitor.leave();
});

test("files, roles and names outlast a reload, and each choice of columns keeps its result", async () => {
  const visitor = await site.visit();
  const { page } = visitor;
  await visitor.drop({ "swing.csv": table(["t", "x", "v", "w"], oscillation().map((row, i) => [...row, Math.sin(i * i)])) });
  await page.getByLabel("Role of w").selectOption("ignored");
  await visitor.type("Another name for x", "position");
  await visitor.kept();
  await page.reload();
  await visitor.findCauses();
  assert.deepEqual(await visitor.edges(), ["position→v", "v→position"]);
  await visitor.kept();

  await page.reload();
  await visitor.button("Choose its columns").click();
  await page.getByLabel("Role of w").selectOption("variable");
  await visitor.findCauses();
  await visitor.kept();
  assert.match(await page.getByRole("list", { name: "Its results" }).innerText(), /3 variables[^]*2 variables/);
  await visitor.leave();
});

test("work and its layout outlast another run, another view, a failed fit and a damaged link, until it is removed", async () => {
  const visitor = await analyse();
  const { page } = visitor;
  const before = await visitor.places();
  await visitor.dragNode();
  const [left, address, link] = [await visitor.places(), page.url(), await visitor.share("With the data")];
  assert.notDeepEqual(left, before);
  await visitor.kept();
  await page.reload();
  await visitor.button("Run again").click();
  await page.getByText("found in").waitFor();
  await visitor.button("Matrix").click();
  await visitor.button(/^(Arrows|Collapsed)$/).click();
  assert.deepEqual(await visitor.places(), left);

  await visitor.choose("Hidden factors: iCReN-T", "failed");
  await visitor.kept();
  await page.goto(address + link.slice(0, -20));
  await page.reload();
  await page.getByRole("alert").filter({ hasText: "cut short" }).waitFor();
  await page.goto(address);
  await page.getByText("200 rows").waitFor();
  assert.deepEqual([await visitor.edges(), await visitor.places()], [EDGES, left]);

  await visitor.button("Remove swing.csv").click();
  await page.getByText("Kept in this browser").waitFor({ state: "detached" });
  await page.reload();
  await page.getByRole("heading", { name: "Two masses" }).waitFor();
  await page.getByRole("alert").filter({ hasText: "not kept in this browser" }).waitFor();
  await visitor.leave();
});

test("a removed result's columns are not another recording's", async () => {
  const visitor = await analyse();
  const { page } = visitor;
  await visitor.drop({ "other.csv": SWING["swing.csv"] });
  await visitor.findCauses();
  await visitor.kept();
  await page.reload();
  await page.getByText("as saved").waitFor();
  await visitor.button("Remove other.csv").click();
  await visitor.button(/^Undo$/).waitFor();
  await visitor.button("Choose its columns").click();
  await page.getByRole("alert").filter({ hasText: "no longer kept" }).waitFor();
  assert.deepEqual([await page.locator("h1").innerText(), await visitor.edges()], ["other.csv", EDGES]);

  await visitor.button(/^Undo$/).click();
  await visitor.button(/^other.csv/).waitFor();
  await visitor.button("Choose its columns").click();
  await page.getByLabel("Role of x").waitFor();
  assert.equal(await page.locator("h1").innerText(), "other.csv");
  await visitor.leave();
});

test("an opened result outlasts a reload, with its layout", async () => {
  const author = await analyse();
  const visitor = await site.visit();
  await visitor.drop({ "result.json": await author.save("Result as JSON") });
  await visitor.page.getByText("A result without its data").waitFor();
  await visitor.kept();
  await visitor.dragNode();
  await visitor.kept();
  const places = await visitor.places();
  await visitor.page.reload();
  await visitor.page.getByRole("heading", { name: "result.json" }).waitFor();
  assert.deepEqual([await visitor.edges(), await visitor.places()], [EDGES, places]);
  await visitor.leave();
  await author.leave();
});

test("full storage is reported, and the work stays within reach", async () => {
  const visitor = await site.visit();
  const { page } = visitor;
  await page.addInitScript(watchWrites, true);
  await page.reload();
  await visitor.drop(SWING);
  await visitor.findCauses();
  await page.getByRole("alert").filter({ hasText: "storage is full" }).waitFor();
  await visitor.button("Lorenz attractor").click();
  await page.getByRole("heading", { name: "Lorenz" }).waitFor();
  await page.goBack();
  await page.getByText("as saved").waitFor();
  assert.deepEqual(await visitor.edges(), EDGES);
  await visitor.leave();
});

test("work is kept where the browser cannot be asked to keep it for good", async () => {
  const first = await site.visit();
  const visitor = await first.openTab((page) => page.addInitScript(() => delete Navigator.prototype.storage));
  await visitor.drop(SWING);
  await visitor.findCauses();
  await visitor.kept();
  await visitor.leave();
  await first.leave();
});

test("results that differ only in a setting have different names", async () => {
  const visitor = await site.visit();
  await visitor.drop({ "swing.csv": table(["t", "x", "v"], oscillation()) });
  await visitor.findCauses();
  await visitor.choose("Granger");
  await visitor.type("Level α", "0.002");
  const names = visitor.page.getByRole("list", { name: "Its results" }).locator("strong");
  await names.nth(2).waitFor();
  assert.match(await names.first().innerText(), /Granger.*0\.002/);
  assert.equal(new Set(await names.allInnerTexts()).size, 3);
  await visitor.leave();
});
