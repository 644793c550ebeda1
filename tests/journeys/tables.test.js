// Tables as people have them: pointing in the raw grid, other shapes and formats, and preparation.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { DATA, command, openSite, oscillation, pairs, realData, table } from "./site.js";

const FIXTURES = fileURLToPath(new URL("../../crates/formats/tests/fixtures", import.meta.url));

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const pick = (visitor, path) => visitor.page.getByLabel("Open a recording").setInputFiles(path);

test("raw weather gives daily anomalies and wind components in three clicks, and the command runs the same job", realData, async (t) => {
  const path = join(DATA, "weather-beijing/PRSA_Data_Dongsi_20130301-20170228.csv");
  const visitor = await site.visit();
  await pick(visitor, path);
  await visitor.page.getByText("2013-03-01 00:00 to 2017-02-28 23:00, every 1 hour").waitFor();
  for (const step of ["Daily means", "Anomalies from the yearly cycle", "Components of wd and WSPM"]) await visitor.button(step).click();
  await visitor.page.getByText(/1,461 rows of PM2\.5, .* WSPM east and WSPM north/).waitFor();
  await visitor.findCauses();
  const edges = await visitor.edges();
  assert.match(await visitor.save("Report"), /The rows were averaged over each day/);

  const folder = await mkdtemp(join(tmpdir(), "causeway-"));
  t.after(() => rm(folder, { recursive: true }));
  const project = await visitor.save("Project");
  await writeFile(join(folder, "project.json"), project);
  const { job } = JSON.parse(project);
  assert.equal(job.data.time.length, 35064);
  const flagged = command("discover", path, "--method", "auto", "--components", "wd,WSPM", "--average", "day", "--anomalies", "year");
  assert.deepEqual(flagged.preparation, job.preparation);
  assert.ok(edges.length > 0);
  for (const result of [flagged, command("run", join(folder, "project.json"))]) assert.deepEqual(pairs(result.findings), pairs(JSON.parse(project).result.findings));
  await visitor.leave();
});

test("any step can be added, and the steps outlast a reload", async () => {
  const visitor = await site.visit();
  await visitor.drop({ "swing.csv": table(["t", "x", "v", "w"], oscillation().map((row, i) => [...row, 2 + ((i * i) % 7)])) });
  await visitor.page.getByText("Other steps").click();
  await visitor.page.getByLabel("Combine").selectOption("w");
  await visitor.button("As a sum").click();
  await visitor.type("Average over each", "0.2");
  await visitor.page.getByText("100 rows of x and w + v").waitFor();
  await visitor.findCauses();
  await visitor.page.locator(".heading", { hasText: "The rows were averaged over" }).waitFor();
  await visitor.kept();
  await visitor.page.reload();
  await visitor.fit();
  const { job } = JSON.parse(await visitor.save("Project"));
  assert.deepEqual([job.data.time.length, job.preparation.map(({ step }) => step)], [200, ["sum", "average"]]);
  await visitor.leave();
});

test("the user points at a table that was not the one found", async () => {
  const visitor = await site.visit();
  const short = table(["t", "a", "b"], oscillation().slice(0, 8));
  await visitor.drop({ "two.csv": `Calibration\n${short}\n\n${table(["t", "x", "v"], oscillation())}` });
  await visitor.page.getByText("There are more rows on lines 3 to 10").waitFor();
  await visitor.page.getByText("Is the table misread?").click();
  await visitor.page.getByLabel("Header: line 2", { exact: true }).click();
  await visitor.page.getByLabel("Role of a").waitFor();
  await visitor.page.getByLabel("Last row: line 8", { exact: true }).click();
  await visitor.page.getByText("6 rows in 1 run").waitFor();
  await visitor.leave();
});

test("a header that is marked wrongly can be put right, or done without", async () => {
  const visitor = await site.visit();
  const { page } = visitor;
  await visitor.drop({ "titled.csv": `${"note,of,three\n".repeat(12)}\n${table(["t", "x", "v"], oscillation())}` });
  await page.getByText("Is the table misread?").click();
  await page.getByLabel("Header: line 1", { exact: true }).click();
  await page.getByLabel("Role of x", { exact: true }).waitFor({ state: "detached" });
  await page.getByLabel("It has no header").check();
  await page.getByLabel("Role of column 2").waitFor();
  await page.getByLabel("Header: line 1", { exact: true }).click();
  await page.getByLabel("Role of column 2").waitFor({ state: "detached" });
  await page.getByLabel("Header: line 14", { exact: true }).click();
  await page.getByLabel("Role of x", { exact: true }).waitFor();
  await visitor.leave();
});

test("a file with no table to be found opens on its raw lines", async () => {
  const visitor = await site.visit();
  await visitor.drop({ "cut.csv": `${table(["t", "x", "v"], oscillation())}\n20.0,1\n20.1,1,2\n` });
  await visitor.page.getByRole("alert").filter({ hasText: "line 202: this row has 2 cells" }).waitFor();
  await visitor.page.getByLabel("Last row: line 201", { exact: true }).click();
  await visitor.findCauses();
  assert.deepEqual(await visitor.edges(), ["v→x", "x→v"]);
  await visitor.leave();
});

test("a long table is told as one, and a clock that turns back is asked about", async () => {
  const visitor = await site.visit();
  await pick(visitor, join(FIXTURES, "layouts/long-name-value.csv"));
  await visitor.page.getByText("is a long table").waitFor();
  await visitor.page.getByText("Is the table misread?").click();
  await visitor.page.getByLabel("The table has").selectOption("a row for each time, a column for each variable");
  await visitor.page.getByText("54 rows in 3 runs").waitFor();

  await pick(visitor, join(FIXTURES, "layouts/headerless-time-turns-back-once.txt"));
  await visitor.page.getByText("line 21: time does not advance").waitFor();
  await visitor.button("Leave such rows out").click();
  await visitor.page.getByText("39 rows in 1 run").waitFor();
  await visitor.leave();
});

test("the readers of other formats are fetched only when such a file is opened", async () => {
  const visitor = await site.visit();
  const fetched = [];
  visitor.page.context().on("request", (request) => fetched.push(request.url()));
  const hasDecoders = () => fetched.some((url) => url.includes("decoders"));
  await pick(visitor, join(FIXTURES, "layouts/quarters.csv"));
  await visitor.page.getByLabel("Role of quarter").waitFor();
  assert.ok(!hasDecoders());
  for (const [name, column] of [["dated-zstd.parquet", "when"], ["struct.mat", "log.n"], ["timed-records.json", "b"], ["two-rates.edf", "EEG Fpz (uV)"], ["timed.zip", "a"], ["timed-zstd.feather", "t"], ["two-rates.h5", "emg/x (mV)"], ["timed-simulink-73.mat", "simout.time"], ["hours.xls", "when"], ["dated.npy", "b"]]) {
    await pick(visitor, join(FIXTURES, "formats", name));
    await visitor.page.getByRole("heading", { name }).waitFor();
    await visitor.page.getByLabel(`Role of ${column}`, { exact: true }).waitFor();
  }
  assert.ok(hasDecoders());
  await visitor.leave();
});

test("a grid is averaged until a point or a range is chosen", async () => {
  const visitor = await site.visit();
  const { page } = visitor;
  const choose = async (axis, place) => {
    await page.getByLabel(axis).fill(place);
    await page.getByLabel(axis).press("Enter");
  };
  await pick(visitor, join(FIXTURES, "formats/grid.nc"));
  await page.getByText("means over all of latitude (70 to 30) and longitude").waitFor();
  await page.getByLabel("Role of z 850").waitFor();
  await choose("latitude (70 to 30)", "5");
  await page.getByText("“5” is no place of latitude").waitFor();
  await choose("latitude (70 to 30)", "48");
  await page.getByText("those of latitude 50.").waitFor();
  await choose("level (850 and 500)", "500");
  await page.getByLabel("Role of z", { exact: true }).waitFor();
  await choose("longitude (0 to 270)", "-90..0");
  await page.getByText("level 500, latitude 50 and the mean of 2 places at longitude -90..0").waitFor();
  assert.equal(await page.getByText("means over all").count(), 0);
  await visitor.leave();
});
