import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { after, before, test } from "node:test";
import { commandEdges, openSite } from "./site.js";

const DATA = process.env.CAUSEWAY_DATA;
const realData = { skip: !DATA && "needs CAUSEWAY_DATA" };

let site;
before(async () => (site = await openSite()));
after(() => site.close());

/** A mass on a spring as rows of time, position and velocity, with a little repeatable noise. */
function oscillation(phase = 0) {
  const noise = (i) => ((Math.sin(i * 12.9898) * 43758.5453) % 1) / 200;
  const row = (t, i) => [t, Math.sin(t + phase) + noise(i), Math.cos(t + phase) + noise(i + 1000)];
  return Array.from({ length: 200 }, (_, i) => row(i / 10, i));
}

const table = (header, rows, separator = ",") => [header, ...rows].map((row) => row.join(separator)).join("\n");

async function dropReal(path) {
  const visitor = await site.visit();
  await visitor.drop({ [basename(path)]: await readFile(join(DATA, path), "utf8") });
  await visitor.findCauses();
  const edges = await visitor.edges();
  await visitor.leave();
  return edges;
}

test("the double oscillator gives its six edges, as the command does", realData, async () => {
  const path = "oscillators/real_double_linear_h_1.txt";
  const edges = await dropReal(path);
  assert.deepEqual(edges, commandEdges("discover", join(DATA, path)));
  const between = edges.filter((edge) => new Set(edge.split("→")).size === 2);
  const truth = ["v1→x1", "v2→x2", "x1→v1", "x1→v2", "x2→v1", "x2→v2"];
  assert.deepEqual(between.filter((edge) => truth.includes(edge)), truth);
  assert.ok((2 * truth.length) / (truth.length + between.length) >= 0.85, `${between}`);
});

test("lynx and hare drive each other", realData, async () => {
  const edges = await dropReal("ecology/hudson-bay-lynx-hare.csv");
  assert.ok(edges.includes("Hare→Lynx") && edges.includes("Lynx→Hare"), `${edges}`);
});

test("bad files are explained, and a good one still works after them", async () => {
  const visitor = await site.visit();
  const alert = (hasText) => visitor.page.getByRole("alert").filter({ hasText }).waitFor();
  await visitor.fit();
  await visitor.drop({ "empty.csv": "" });
  await alert("empty.csv: the file is empty");
  await visitor.drop({ "one.csv": "x\n1\n2\n" });
  await alert("only one column");
  assert.equal((await visitor.edges()).length, 6);

  await visitor.drop({ "text.csv": "t,x,y\n0,1,2\n1,oops,3\n2,3,4\n" });
  await alert("line 3: “x” holds “oops”");
  await visitor.drop({ "back.csv": "t,x,y\n0,1,2\n2,2,3\n1,3,4\n" });
  await alert("line 4: time does not advance");
  assert.ok(await visitor.button("Find causes").isDisabled());
  await visitor.drop({ "short.csv": "t,x,y\n0,1,2\n1,2,1\n2,4,4\n" });
  await visitor.findCauses("failed");
  await alert(/rows|steps/);

  await visitor.drop({ "good.csv": table(["t", "x", "v", "gain"], oscillation().map((row) => [...row, 5])) });
  await visitor.findCauses();
  assert.deepEqual(await visitor.edges(), ["v→x", "x→v"]);
  assert.match(await visitor.page.getByRole("list", { name: "Warnings" }).innerText(), /“gain” is constant/);
  assert.equal(new URL(visitor.page.url()).hash, "");
  await visitor.leave();
});

test("a pasted table's roles can be corrected", async () => {
  const visitor = await site.visit();
  const rows = [0, 1].flatMap((batch) => oscillation(batch).map((row) => [...row, batch]));
  await visitor.fit();
  await visitor.page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, table(["time", "x", "v", "k"], rows, "\t"));
  await visitor.page.getByText("time does not advance").waitFor();
  await visitor.page.getByLabel("Role of k").selectOption("run");
  await visitor.findCauses();
  await visitor.page.getByText("400 rows in 2 runs").waitFor();
  assert.deepEqual(await visitor.edges(), ["v→x", "x→v"]);
  await visitor.leave();
});

test("picked files are runs, their names stay text, and the saved job opens again", async () => {
  const visitor = await site.visit();
  const [x, v] = ["<img src=x onerror=alert(1)>", "=1+1"];
  const file = (phase) => ({ name: `${phase}.csv`, mimeType: "text/csv", buffer: Buffer.from(table(["t", x, v], oscillation(phase))) });
  await visitor.page.getByLabel("Open a recording").setInputFiles([file(0), file(1)]);
  await visitor.findCauses();
  assert.deepEqual(await visitor.edges(), [`${x}→${v}`, `${v}→${x}`]);
  assert.equal(await visitor.page.locator("main img").count(), 0);
  const job = await visitor.save("Job as JSON");
  await visitor.leave();

  const colleague = await site.visit();
  await colleague.drop({ "job.json": job });
  await colleague.page.getByText("400 rows in 2 runs").waitFor();
  await colleague.fit();
  assert.deepEqual(await colleague.edges(), [`${x}→${v}`, `${v}→${x}`]);
  await colleague.leave();
});
