// Two tabs on the same work. Neither is told what the other does, and neither undoes it.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { openSite, oscillation, table } from "./site.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const rows = oscillation().map((row, i) => [...row, 2 + Math.sin(i * i), Math.cos(i * i * i)]);

/** Two tabs with one result. */
async function twoTabs() {
  const first = await site.visit();
  await first.drop({ "swing.csv": table(["t", "x", "v", "w", "u"], rows) });
  await first.findCauses();
  await first.kept();
  const second = await first.openTab();
  await second.page.getByText("200 rows").first().waitFor();
  return [first, second];
}

async function reloaded(visitor) {
  await visitor.page.reload();
  await visitor.page.getByText("200 rows").first().waitFor();
  return visitor;
}

/** The names of the database's records, without their keys. */
const records = ({ page }) => page.evaluate(() => new Promise((done) => {
  indexedDB.open("causeway").onsuccess = ({ target: { result: database } }) => {
    const request = database.transaction("projects").objectStore("projects").getAllKeys();
    request.onsuccess = () => done(request.result.map((name) => name.split("/")[0]));
    database.close();
  };
}));

test("a run or a drag in one tab leaves the other's nodes where they were put", async () => {
  const [first, second] = await twoTabs();
  await second.dragNode(-20, 1);
  await second.kept();
  const [, other] = await second.places();
  await first.dragNode(20);
  await first.kept();
  const places = await first.places();
  assert.equal(places[1], other);

  await second.button("Run again").click();
  await second.page.getByText("found in").waitFor();
  await second.kept();
  assert.deepEqual(await (await reloaded(first)).places(), places);
  assert.deepEqual(await second.places(), places);
  await second.leave();
  await first.leave();
});

for (const isLate of [false, true]) {
  test(`a role from a tab that opens the columns ${isLate ? "after" : "before"} the other's changes leaves them all`, async () => {
    const [first, second] = await twoTabs();
    const { page } = first;
    const openColumns = async (visitor) => {
      await visitor.button("Choose its columns").click();
      await visitor.page.getByLabel("Role of x").waitFor();
    };
    if (!isLate) await openColumns(second);
    await openColumns(first);
    await first.type("Another name for x", "position");
    await page.getByLabel("Take the logarithm of w").check();
    await page.getByLabel("Role of v").selectOption("ignored");
    await first.kept();
    if (isLate) await openColumns(second);
    await second.page.getByLabel("Role of u").selectOption("ignored");
    await second.kept();

    await reloaded(first);
    const role = (column) => page.getByLabel(`Role of ${column}`).locator(":checked").textContent();
    assert.deepEqual([await role("v"), await role("u")], ["ignored", "ignored"]);
    assert.equal(await page.getByLabel("Another name for x").inputValue(), "position");
    assert.ok(await page.getByLabel("Take the logarithm of w").isChecked());
    await second.leave();
    await first.leave();
  });
}

test("a removal is one transaction, and leaves the rows of a result that another tab has just kept", async () => {
  const [first, second] = await twoTabs();
  await first.button("Choose its columns").click();
  await first.page.getByLabel("Role of x").waitFor();
  await second.choose("Granger");
  await second.kept();
  await first.page.evaluate(() => {
    const { transaction } = IDBDatabase.prototype;
    window.modes = [];
    IDBDatabase.prototype.transaction = function (stores, mode) {
      window.modes.push(mode);
      return transaction.call(this, stores, mode);
    };
  });
  await first.button("Remove Automatic").evaluate((button) => button.click());
  await first.button(/^Undo$/).waitFor();
  await first.kept();
  // The list is read again only afterwards.
  assert.deepEqual(await first.page.evaluate(() => window.modes), ["readwrite", "readonly"]);
  await reloaded(second);
  await second.page.getByText("Causes were sought up to").waitFor();

  // The rows go with the last result that needs them, and come back with the first.
  await second.button("Remove swing.csv").click();
  await second.button(/^Undo$/).waitFor();
  assert.deepEqual(await records(second), []);
  await first.button(/^Undo$/).click();
  await first.button(/^Undo$/).waitFor({ state: "detached" });
  const third = await first.openTab();
  await third.page.getByText("200 rows").first().waitFor();
  await third.page.locator(".summary").waitFor();
  for (const visitor of [third, second, first]) await visitor.leave();
});

test("an undo replaces nothing that was kept since, and what another tab removed opens nothing else", async () => {
  const [first, second] = await twoTabs();
  await first.dragNode(20);
  await first.kept();
  await first.button("Remove swing.csv").click();
  await first.button(/^Undo$/).waitFor();
  await second.button("Run again").click();
  await second.page.getByText("found in").waitFor();
  await second.kept();
  await second.dragNode(-20);
  await second.kept();
  await first.button(/^Undo$/).click();
  await first.button(/^Undo$/).waitFor({ state: "detached" });
  assert.deepEqual(await (await reloaded(first)).places(), await second.places());

  await first.drop({ "other.csv": table(["t", "x", "v"], oscillation()) });
  await first.button(/^other.csv/).waitFor();
  await reloaded(second);
  await first.button("Remove other.csv").click();
  await first.button(/^Undo$/).waitFor();
  await second.button(/^other.csv/).evaluate((button) => button.click());
  await second.page.getByRole("alert").filter({ hasText: "no longer kept" }).waitFor();
  await second.leave();
  await first.leave();
});
