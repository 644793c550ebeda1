// What the page makes of a method's description and findings, and comparing methods as a job.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { command, link, openSite, pairs } from "./site.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const cards = (visitor) => visitor.page.locator(".compared h2").allInnerTexts().then((all) => all.map((it) => it.trim()));

test("a method's form, assumptions and citation are its own, and every view shows its findings", async () => {
  const visitor = await site.visit({ fragment: `${link("lorenz", { method: "varlingam" })}&method.lags=2&data.irregularity=0` });
  const { page } = visitor;
  await visitor.fit();
  await page.getByLabel("Method", { exact: true }).selectOption({ label: "Granger" });
  await visitor.type("Level α", "0.001");
  await visitor.fit();
  const { settings, findings } = JSON.parse(await visitor.save("Result as JSON"));
  assert.deepEqual(settings, { name: "granger", lags: 2, alpha: 0.001, fdr: 1 });
  assert.deepEqual(await visitor.edges(), pairs(findings));

  const [csv, report] = [await visitor.save("Edges as CSV"), await visitor.save("Report as HTML")];
  for (const { cause, effect, sentence } of findings) {
    await visitor.button(`${cause} drives ${effect}`).click();
    await page.locator(".evidence").getByText(sentence, { exact: true }).waitFor();
    assert.ok(csv.includes(sentence), sentence);
  }
  for (const text of [await page.locator(".assumptions").innerText(), report]) {
    assert.ok(/Econometrica/.test(text) && !/Runge|Hyvärinen/.test(text), text);
  }

  await visitor.type("Lags", "9999");
  await page.getByRole("alert").filter({ hasText: "choose from" }).waitFor();
  assert.match(page.url(), /method\.lags=2/);
  await visitor.leave();
});

test("a link names a comparison, and its result can be passed on", async () => {
  const author = await site.visit({ fragment: link("lorenz", { method: "compare" }) });
  await author.fit();
  assert.deepEqual(await cards(author), ["CaDyT", "PCMCI+", "VARLiNGAM", "DYNOTEARS"]);
  assert.match(await author.page.locator("#status").innerText(), /^Most methods agree on \d+ edge/);
  assert.deepEqual(author.requests.filter((url) => /training|neural/.test(url)), []);
  const votes = (visitor) => visitor.page.getByRole("table", { name: "Agreement" }).innerText();

  for (const fragment of [new URL(author.page.url()).hash, await author.share("To this simulation")]) {
    assert.match(fragment, /method\.name=compare&method\.methods=.*dynotears/);
  }
  const reader = await site.visit();
  await reader.drop({ "votes.json": await author.save("Project") });
  await reader.page.getByText("as saved").waitFor();
  assert.equal(await votes(reader), await votes(author));
  await author.leave();
  await reader.leave();
});

test("a job file compares its own methods as the command does, and says which could not run", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "causeway-"));
  t.after(() => rm(folder, { recursive: true }));
  const methods = [{ name: "granger", lags: 2 }, { name: "cadyt-paper" }, { name: "cadyt" }];
  const job = JSON.stringify({ version: 1, data: { source: "simulation", system: "spring", samples: 1000 }, method: { name: "compare", methods } });
  await writeFile(join(folder, "job.json"), job);

  const visitor = await site.visit();
  await visitor.drop({ "job.json": job });
  await visitor.page.locator('[data-busy="false"] .compared').first().waitFor();
  assert.deepEqual(await cards(visitor), ["Granger", "CaDyT, as published", "CaDyT"]);
  assert.match(await visitor.page.locator(".compared").nth(1).innerText(), /No graph: .*600/);
  const [shown, printed] = [JSON.parse(await visitor.save("Result as JSON")), command("run", join(folder, "job.json"))];
  assert.ok(printed.findings.length > 0);
  assert.deepEqual([shown.findings, shown.model.comparison.ballots], [printed.findings, printed.model.comparison.ballots]);
  assert.deepEqual(await visitor.edges(), pairs(printed.findings));
  await visitor.leave();
});

test("a comparison can be stopped, and claims nothing before a method has answered", async () => {
  const visitor = await site.visit({ fragment: link("er15", { method: "cadyt-paper" }) });
  await visitor.button("Does it hold").waitFor();
  await visitor.button("Cancel").click();
  await visitor.button("Does it hold").click();
  await visitor.button(/^Compare$/).click();
  await visitor.button("Stop comparing").click();
  await visitor.button("Compare again").waitFor();
  assert.match(await visitor.page.locator(".agreement").innerText(), /No method has given a graph/);
  assert.equal(await visitor.page.getByRole("progressbar").count(), 0);
  await visitor.leave();
});
