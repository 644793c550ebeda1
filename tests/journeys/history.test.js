// One view state: the screen, the exports, the link, and Back and Forward.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { link, openSite, oscillation, table } from "./site.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const heading = ({ page }, name) => page.getByRole("heading", { name, level: 1 }).waitFor();
const showsEdges = ({ page }, count) => page.waitForFunction((it) => document.querySelectorAll(".edges tbody tr").length === it, count);

test("every export and the link have the edges that the slider leaves", async () => {
  const visitor = await site.visit({ fragment: link("spring") });
  await visitor.fit();
  await visitor.page.getByLabel("Edges to draw").fill("2");
  await visitor.button("Matrix").click();
  for (const [entry, edge] of [["Figure as SVG", /class="edge /g], ["Report as HTML", /<tr><td>(?=[^]*<h2>Findings)/g], ["Edges as CSV", /\n./g], ["Graph as DOT", / -> /g], ["Graph as GraphML", /<edge /g]]) {
    assert.equal((await visitor.save(entry)).match(edge).length, 2, entry);
  }
  assert.match(await visitor.page.locator("#save button", { hasText: "Result as JSON" }).textContent(), /that the method chose/);

  for (const entry of ["To this simulation", "To the result"]) {
    const reader = await site.visit({ fragment: await visitor.share(entry) });
    await reader.fit();
    assert.deepEqual(await reader.edges(), await visitor.edges());
    assert.equal(await reader.button("Matrix").getAttribute("aria-pressed"), "true");
    await reader.leave();
  }
  await visitor.leave();
});

test("a scenario is in the link, and outlasts a change of seed", async () => {
  const visitor = await site.visit({ fragment: link("spring") });
  await visitor.fit();
  await visitor.tab("What if");
  await visitor.page.getByLabel("Treatment of v1").selectOption("is held at");
  await visitor.type("Value for v1", "0.25");
  await visitor.type("Seed", "2");
  await visitor.fit();
  const reader = await site.visit({ fragment: new URL(visitor.page.url()).hash });
  for (const { page } of [visitor, reader]) await page.getByText("v1: ends at 0.25").waitFor();
  await reader.leave();
  await visitor.leave();
});

test("Back and Forward walk through samples, files, results and views", async () => {
  const visitor = await site.visit();
  const { page } = visitor;
  await visitor.fit();
  for (const place of ["97", "98", "99"]) await page.getByLabel("Edges to draw").fill(place);
  await page.getByText("at least 99% likely").waitFor();
  const left = (await visitor.edges()).length;
  assert.ok(left < 6);
  await visitor.drop({ "swing.csv": table(["t", "x", "v"], oscillation()) });
  await visitor.findCauses();
  await visitor.choose("Granger");
  await visitor.kept();
  await visitor.button("Benchmarks").click();
  await heading(visitor, "Benchmarks");

  const steps = [
    () => heading(visitor, "Benchmarks"),
    () => page.getByText("Causes were sought up to").waitFor(),
    () => page.locator(".summary").waitFor(),
    () => page.getByLabel("Role of x").waitFor(),
    () => heading(visitor, "Two masses").then(() => visitor.fit()).then(() => showsEdges(visitor, left)),
    () => showsEdges(visitor, 6),
  ];
  for (const arrived of steps.slice(1)) await page.goBack().then(arrived);
  for (const arrived of steps.reverse().slice(1)) await page.goForward().then(arrived);
  await visitor.leave();
});

test("a damaged, cut or newer link is explained, and stays in the address bar", async () => {
  for (const [fragment, message] of [[link("sprung"), /“sprung” is not known/], [link("lorenz").split("&method")[0], /cut short/], ["#version=99", /newer Causeway/]]) {
    const visitor = await site.visit({ fragment });
    assert.match(await visitor.page.getByRole("alert").innerText(), message);
    await visitor.fit();
    assert.equal(new URL(visitor.page.url()).hash, fragment);
    await visitor.leave();
  }
});

test("where the clipboard refuses, the link is in the address bar", async () => {
  const visitor = await site.visit();
  const { page } = visitor;
  const refused = async (part) => {
    await page.getByRole("alert").filter({ hasText: "Copy the address bar" }).waitFor();
    assert.ok(page.url().includes(part), page.url());
  };
  await visitor.fit();
  await page.evaluate(() => {
    navigator.clipboard.write = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await visitor.button("Copy link").click();
  await visitor.button("To the result").click();
  await refused("#project=");
  await visitor.button("Benchmarks").click();
  await heading(visitor, "Benchmarks");
  await visitor.button("Copy link").click();
  await refused("&seeds=");
  await visitor.leave();
});

test("a number that cannot be used is refused with a reason", async () => {
  const visitor = await site.visit();
  await visitor.fit();
  await visitor.type("Seed", "-1.5");
  await visitor.page.getByRole("alert").filter({ hasText: "Seed is not changed: type a whole number" }).waitFor();
  assert.match(visitor.page.url(), /seed=1&/);
  await visitor.leave();
});

test("a link is copied where the clipboard may be written only during the click, as in Safari", async () => {
  const visitor = await site.visit();
  await visitor.drop({ "swing.csv": table(["t", "x", "v"], oscillation()) });
  await visitor.findCauses();
  await visitor.page.evaluate(() => {
    // The click's task ends before a worker can answer.
    addEventListener("click", () => ((window.isClicking = true), setTimeout(() => (window.isClicking = false))), true);
    for (const name of ["write", "writeText"]) {
      const write = navigator.clipboard[name].bind(navigator.clipboard);
      navigator.clipboard[name] = (what) => (window.isClicking || what === "" ? write(what) : Promise.reject(new DOMException("", "NotAllowedError")));
    }
  });
  assert.match(await visitor.share("With the data"), /^#project=/);
  await visitor.leave();
});

test("a pasted link is followed, and is never taken for a table", async () => {
  const visitor = await site.visit();
  await visitor.fit();
  const paste = (text) => visitor.page.evaluate((link) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", link);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
  await paste(`https://example.org/causeway/${link("lorenz")}`);
  await heading(visitor, "Lorenz attractor");
  await paste("https://example.org/data.csv");
  await visitor.page.getByRole("alert").filter({ hasText: "Download the file" }).waitFor();
  await visitor.leave();
});
