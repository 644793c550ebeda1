// What the first release stored, which has no findings, opens whole.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { openSite, pairs } from "./site.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const stored = (name) => readFile(new URL(`../../crates/engine/tests/fixtures/${name}`, import.meta.url), "utf8");

/** Puts a project in the browser's database, as the first release did. */
function keep(text) {
  return new Promise((done) => {
    const request = indexedDB.open("causeway", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("projects");
    request.onsuccess = () => {
      const transaction = request.result.transaction("projects", "readwrite");
      transaction.objectStore("projects").put(new File([text], "swing.csv.json"), "1700000000000-0.5");
      transaction.oncomplete = () => done();
    };
  });
}

test("kept work opens with its data, settings, result and layout", async () => {
  const text = await stored("project-1.json");
  const old = JSON.parse(text);
  const visitor = await site.visit();
  await visitor.fit();
  await visitor.page.evaluate(keep, text);
  await visitor.page.goto(visitor.page.url().split("#")[0]);
  await visitor.page.getByText("as saved").waitFor();
  await visitor.page.getByText("40 rows", { exact: true }).waitFor();
  assert.deepEqual(await visitor.edges(), pairs(old.result.edges));
  assert.match(await visitor.page.locator(".evidence .sentence").innerText(), /more v raises the rate of x by 0\.98/);

  const { job, result, layout } = JSON.parse(await visitor.save("Project"));
  assert.deepEqual([job.data, job.method, job.knowledge, result.edges], [old.job.data, old.job.method, old.job.knowledge, old.result.edges]);
  for (const [name, place] of Object.entries(old.layout)) {
    assert.ok(place.every((share, axis) => Math.abs(share - layout[name][axis]) < 1e-9), name);
  }
  await visitor.leave();
});

test("a link to a result opens, and so does a saved result of each kind", async () => {
  const visitor = await site.visit({ fragment: `#${(await stored("link-1.txt")).trim().replace(/^#/, "")}` });
  await visitor.page.getByText("as saved").waitFor();
  assert.deepEqual(await visitor.edges(), pairs(JSON.parse(await stored("project-1.json")).result.edges));

  for (const [kind, card] of [["cadyt-paper", ".evidence"], ["pcmci", ".evidence"], ["icren-t", ".loadings"], ["forecast", ".errors"]]) {
    const text = await stored(`b58d696/${kind}.json`);
    await visitor.drop({ [`${kind}.json`]: text });
    await visitor.page.getByRole("heading", { name: `${kind}.json` }).waitFor();
    await visitor.page.locator(card).waitFor();
    assert.deepEqual(await visitor.edges(), [...new Set(pairs(JSON.parse(text).edges))]);
  }
  await visitor.leave();
});
