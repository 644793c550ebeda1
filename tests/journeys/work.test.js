// Taking work away: exports, projects and links.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { noise, openSite, oscillation, pairs, table } from "./site.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const EDGES = ["v→x", "x→v"];

async function analyse() {
  const visitor = await site.visit();
  await visitor.drop({ "swing.csv": table(["t", "x", "v"], oscillation()) });
  await visitor.findCauses();
  return visitor;
}

test("names stay text in the page and in every export, and each edge keeps its direction", async () => {
  const [x, v, y] = ["<img src=x onerror=alert(1)>", "=1+1", 'a"->b'];
  // y follows x and drives nothing: y' = x − y.
  const follow = (t) => (Math.sin(t) - Math.cos(t)) / 2 + 2 * Math.exp(-t);
  const visitor = await site.visit();
  await visitor.drop({ "<b>.csv": table(["t", x, v, '"a""->b"'], oscillation().map((row, i) => [...row, follow(row[0]) + noise(i + 2000)])) });
  await visitor.findCauses();
  const edges = await visitor.edges();
  assert.ok(edges.includes(`${x}→${y}`) && !edges.includes(`${y}→${x}`), `${edges}`);
  assert.equal(await visitor.page.locator("main img").count(), 0);

  /** The edges that a browser's own parser finds in an export, given how to read each. */
  const parsed = async (entry, type, selector, read) => {
    const elements = await visitor.page.evaluateHandle(([text, type, selector]) => {
      const file = new DOMParser().parseFromString(text, type);
      return file.querySelector("parsererror, img, script, b") ? [] : [...file.querySelectorAll(selector)];
    }, [await visitor.save(entry), type, selector]);
    return (await elements.evaluate(read)).sort();
  };
  const titles = (all) => all.map((title) => title.textContent.replace(" → ", "→").replace(/, \d+% likely$/, ""));
  assert.deepEqual(await parsed("Figure as SVG", "image/svg+xml", ".edge title", titles), edges);
  assert.deepEqual(await parsed("Graph as GraphML", "text/xml", "edge", (all) => all.map((edge) => `${edge.getAttribute("source")}→${edge.getAttribute("target")}`)), edges);
  assert.deepEqual(await parsed("Report as HTML", "text/html", "section:first-of-type tr:has(td)", (all) => all.map(({ cells }) => `${cells[0].textContent}→${cells[1].textContent}`)), edges);
  assert.deepEqual(pairs(JSON.parse(await visitor.save("Result as JSON")).findings), edges);
  assert.ok((await visitor.save("Graph as DOT")).includes(`"${x}" -> "a\\"->b"`));
  const csv = await visitor.save("Edges as CSV");
  assert.ok(csv.includes(`\n'=1+1,${x},`) && csv.includes(`\n${x},"a""->b",`), csv);
  assert.match(await visitor.save("Report as HTML"), /200 rows of 3 variables.*Method: Automatic/s);

  const png = await visitor.save("Figure as PNG", null);
  assert.ok(png.toString("latin1", 1, 4) === "PNG" && png.readUInt32BE(16) > 1500 && png.length > 20_000);
  await visitor.leave();
});

test("a project opens with its data, result and layout, and a newer one changes nothing", async () => {
  const author = await analyse();
  await author.dragNode();
  const project = await author.save("Project");

  const colleague = await site.visit();
  await colleague.drop({ "work.json": project });
  await colleague.page.getByText("as saved").waitFor();
  await colleague.page.getByText("200 rows").waitFor();
  assert.deepEqual(await colleague.places(), await author.places());

  await colleague.drop({ "newer.json": project.replace('"version":1', '"version":99') });
  await colleague.page.getByRole("alert").filter({ hasText: "newer Causeway" }).waitFor();
  assert.deepEqual(await colleague.edges(), EDGES);
  await author.leave();
  await colleague.leave();
});

test("a project remembers how its file was read", async () => {
  const author = await site.visit();
  await author.drop({ "swing.csv": table(["t", "x", "v"], oscillation()) });
  await author.type("Another name for x", "position");
  await author.type("From time", "2");
  await author.findCauses();
  const preparation = async (visitor) => (await visitor.save("Report as HTML")).match(/<h2>Preparation.*?<\/section>/s)[0];
  const told = await preparation(author);
  assert.match(told, /Rows before 2 were left out.*“position” is the column “x”/s);

  const colleague = await site.visit();
  await colleague.drop({ "work.json": await author.save("Project") });
  await colleague.page.getByText("as saved").waitFor();
  assert.equal(await preparation(colleague), told);
  await colleague.kept();
  await colleague.page.reload();
  await colleague.page.getByText("as saved").waitFor();
  assert.equal(await preparation(colleague), told);
  assert.equal(await colleague.button("Choose its columns").count(), 0);
  await author.leave();
  await colleague.leave();
});

test("a link carries the result, and the data only when asked", async () => {
  const author = await analyse();
  for (const [entry, hasData] of [["To the result", false], ["With the data", true]]) {
    const reader = await site.visit({ fragment: await author.share(entry) });
    await reader.page.getByRole("heading", { name: "swing.csv" }).waitFor();
    assert.deepEqual(await reader.edges(), EDGES);
    assert.equal("job" in JSON.parse(await reader.save("Project")), hasData);
    await reader.leave();
  }
  await author.leave();
});
