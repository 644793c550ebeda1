// The one answer: what Find causes runs, and how the page tells of it.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { chance, link, openSite, pairs, table } from "./site.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const text = (visitor, selector) => visitor.page.locator(selector).innerText();

test("each sample of a new kind leads with its answer, and says which law won", async () => {
  const visitor = await site.visit();
  const { page } = visitor;
  for (const [sample, kind] of [["Plant with dead times", /delayed effect|rate of change/], ["Masses seen by position", /acceleration|delayed effect/], ["Seasonal trap", /cycle of/], ["Control loop", /set by a controller/], ["Cascade of alarms", /The chance of/]]) {
    await visitor.button(sample).click();
    await page.getByRole("heading", { name: sample }).waitFor();
    await visitor.fit();
    const { method, summary, findings } = JSON.parse(await visitor.save("Result as JSON"));
    assert.equal(method, "auto");
    assert.equal(await page.getByRole("region", { name: "Answer" }).innerText(), summary.join(" "));
    assert.deepEqual(await visitor.edges(), pairs(findings));
    assert.match(await text(visitor, ".laws"), kind);
    assert.match(await text(visitor, ".truth"), /, [0-2] false, [01] missed/);
    assert.equal(await page.locator(".graph .edge.firm.wrong").count(), 0);
  }
  await visitor.leave();
});

/** A chain of four, each link weaker than the one before. */
function fading() {
  let state = 1;
  const noise = () => (state = (state * 48271) % 2147483647) / 2147483647 - 0.5;
  const rows = [[0, 0, 0, 0, 0]];
  for (let t = 1; t < 400; t++) {
    const [, a, b, c, d] = rows.at(-1);
    rows.push([t, ...[0.4 * a, 0.4 * b + 0.8 * a, 0.4 * c + 0.13 * b, 0.4 * d + 0.13 * c].map((it) => it + noise())]);
  }
  return rows;
}

test("an arrow is solid and firm, or broken and says why not", async () => {
  const visitor = await site.visit();
  const { page } = visitor;
  await visitor.drop({ "weak.csv": table(["t", "a", "b", "c", "d"], fading()) });
  await visitor.findCauses();
  const { findings } = JSON.parse(await visitor.save("Result as JSON"));
  assert.deepEqual(new Set(findings.map(({ firm }) => firm)), new Set([true, false]));
  const dashes = await page.locator(".graph .edge .line").evaluateAll((all) => all.map((line) => getComputedStyle(line).strokeDasharray));
  assert.equal(dashes.filter((it) => it === "none").length, findings.filter(({ firm }) => firm).length);
  const labels = await page.locator(".graph .label").allTextContents();
  const percent = ({ probability }) => `${Math.floor(100 * probability + 1e-9)}%`;
  assert.deepEqual(labels.sort(), findings.filter(({ firm }) => !firm).map(percent).sort());
  for (const { cause, effect, firm, doubt } of findings) {
    const row = await page.getByRole("row").filter({ has: visitor.button(`${cause} drives ${effect}`) }).innerText();
    assert.ok(firm ? /firm/.test(row) && !/not firm/.test(row) : row.includes(`not firm: ${doubt}`), row);
  }
  assert.match(await text(visitor, ".summary"), /expected to be wrong.*is in most doubt, at \d+%\. To settle it, step/);
  for (const least of [90, 1]) {
    await page.getByLabel("least probability in per cent").fill(String(least));
    await page.getByText(`at least ${least}% likely`).waitFor();
    const shown = await page.locator('.edges td[data-label="Probability"]').allTextContents();
    assert.ok(shown.every((it) => parseInt(it) >= least) && shown.length > findings.length === (least === 1), shown.join());
  }
  await visitor.leave();
});

test("an unrecorded driver is one node, and no edge", async () => {
  const draw = chance(1);
  let hidden = 0;
  const rows = Array.from({ length: 1500 }, (_, t) => {
    hidden = 0.8 * hidden + draw();
    return [t, ...[1, -1, 2, 1.5].map((weight) => weight * hidden + 0.7 * draw())];
  });
  const visitor = await site.visit();
  await visitor.drop({ "shared.csv": table(["t", "a", "b", "c", "d"], rows) });
  await visitor.findCauses();
  assert.match(await text(visitor, ".summary"), /Something unrecorded drives a, b, c and d/);
  const count = (selector) => visitor.page.locator(`.graph .network ${selector}`).count();
  assert.deepEqual([await count(".node.unrecorded"), await count(".arrow.unrecorded"), await count(".edge")], [1, 4, (await visitor.edges()).length]);
  await visitor.leave();
});

test("an empty graph says what was looked for, and what to try", async () => {
  const draw = chance(2);
  const visitor = await site.visit();
  await visitor.drop({ "noise.csv": table(["t", "a", "b", "c"], Array.from({ length: 400 }, (_, t) => [t, draw(), draw(), draw()])) });
  await visitor.findCauses();
  assert.deepEqual(await visitor.edges(), []);
  assert.match(await text(visitor, ".summary"), /were looked for.*Try a longer recording/s);
  await visitor.leave();
});

test("a named method says what it does not allow for, and its warning carries the button that does", async () => {
  const visitor = await site.visit({ fragment: link("spring", { method: "granger" }) });
  await visitor.fit();
  await visitor.page.getByText("does not allow for a shared cycle").waitFor();
  await visitor.page.getByRole("listitem").filter({ hasText: "sampling is uneven" }).getByRole("button").first().click();
  await visitor.page.locator(".summary").waitFor();
  await visitor.fit();
  assert.equal(JSON.parse(await visitor.save("Result as JSON")).method, "auto");
  await visitor.leave();
});

test("a hundred variables give their graph as a matrix, which forms as it is found", { timeout: 400_000 }, async () => {
  const [draw, names] = [chance(5), Array.from({ length: 100 }, (_, j) => `v${j}`)];
  let last = names.map(() => 0);
  const rows = Array.from({ length: 400 }, (_, i) => [i, ...(last = last.map((own, j) => 0.4 * own + (j % 2 ? 0 : 0.7 * last[j + 1]) + draw()))]);
  // Only the first variable's law is sure to be drawn before the end, so that one has a cause.
  const visitor = await site.visit({ cores: 1 });
  const { page } = visitor;
  page.setDefaultTimeout(300_000);
  await visitor.drop({ "wide.csv": table(["time", ...names], rows) });
  await visitor.button("Find causes").click();
  await visitor.button("Choose its columns").waitFor();
  await page.waitForFunction(() => document.querySelector('#status[data-state="running"]') && document.querySelector(".graph .edge"));
  await visitor.fit();
  const { findings } = JSON.parse(await visitor.save("Result as JSON"));
  assert.deepEqual(pairs(findings.filter(({ firm }) => firm)), names.flatMap((name, j) => (j % 2 ? `${name}→v${j - 1}` : [])).sort());
  assert.equal(await visitor.button("Matrix").getAttribute("aria-pressed"), "true");
  await visitor.leave();
});
