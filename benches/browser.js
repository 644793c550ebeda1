// Times the page beside the command, on the same jobs, with one worker and one thread.
//
//   scripts/package && cargo build --release -p causeway-cli && node benches/browser.js target/release/causeway
//
// Needs Linux and GNU time. The page's seconds are on the clock, so keep the machine quiet.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { factorsLink, gzippedMegabytes, openSite, oscillation, pairs, table } from "../tests/journeys/site.js";

const [command] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "causeway-"));
const site = await openSite();
const megabytes = (bytes) => Math.round(bytes / 1e6);

/** Writes a simulated recording. Gives its path. */
function simulate(system, seed, ...flags) {
  const out = join(folder, [system, seed, ...flags].join(""));
  spawnSync(command, ["simulate", system, `--seed=${seed}`, "--out", out, ...flags]);
  return join(out, "data.csv");
}

/** So many recordings of one system, side by side. Gives its path. */
function sideBySide(count, system, flag) {
  const parts = Array.from({ length: count }, (_, i) => readFileSync(simulate(system, 2000 + i, flag), "utf8").trim().split("\n").slice(1));
  const rows = parts[0].map((line, row) => [line.split(",")[0], ...parts.flatMap((part) => part[row].split(",").slice(1))]);
  writeFileSync(join(folder, "wide.csv"), table(rows[0].map((_, i) => (i ? `x${i}` : "time")), rows));
  return join(folder, "wide.csv");
}

/** Prints a row of the table. */
async function compare(name, path) {
  const { stdout, stderr } = spawnSync("time", ["-f", "%M", command, "discover", path, "--method=auto", "--threads=1", "--format=json"], { encoding: "utf8", maxBuffer: 1e9 });
  const native = JSON.parse(stdout);
  const visitor = await site.visit({ cores: 1 });
  visitor.page.setDefaultTimeout(600_000);
  await visitor.fit();
  await visitor.page.evaluate(() => {
    globalThis.longest = 0;
    new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => (globalThis.longest = Math.max(globalThis.longest, duration)))).observe({ type: "longtask" });
  });
  await visitor.page.getByLabel("Open a recording").setInputFiles(path);
  const { seconds, workerBytes } = await visitor.findCauses();
  const stall = await visitor.page.evaluate(() => Math.round(globalThis.longest));
  const same = `${await visitor.edges()}` === `${pairs(native.findings)}`;
  await visitor.leave();
  const nativeBytes = 1024 * Number(stderr.trim().split("\n").at(-1));
  console.log(`| ${name} | ${native.findings.length} | ${native.seconds.toFixed(2)} | ${megabytes(nativeBytes)} | ${Number(seconds).toFixed(2)} | ${megabytes(workerBytes)} | ${stall || "under 50"} | ${same ? "yes" : "no"} |`);
}

/** Prints how long the default demo of hidden factors takes to show an MCC of 0.95, and to end. */
async function training() {
  const visitor = await site.visit({ cores: 1 });
  await visitor.fit();
  const start = performance.now();
  await visitor.page.evaluate((hash) => (globalThis.location.hash = hash), factorsLink());
  await visitor.page.waitForFunction(() => Number(globalThis.document.querySelector(".mcc")?.textContent) >= 0.95);
  const reached = (performance.now() - start) / 1000;
  const { seconds, workerBytes } = await visitor.fit();
  console.log(`\nHidden factors: MCC 0.95 after ${reached.toFixed(1)} s, done in ${Number(seconds).toFixed(1)} s, ${megabytes(workerBytes)} MB.`);
  await visitor.leave();
}

/** Prints how long a first visit takes to show a graph, and what it downloads until a CSV file is fitted. */
async function opening() {
  site.host.stalled.add("worker.js");
  const first = await site.visit();
  // A locator looks less and less often, which would add its own delay.
  const shown = await first.page.waitForFunction(() => globalThis.document.querySelector(".graph .edge") && performance.now() / 1000);
  const graph = `The first graph takes ${gzippedMegabytes(site.host.sent).toFixed(2)} MB gzipped, and ${(await shown.jsonValue()).toFixed(1)} s from a local host.`;
  await first.leave();
  site.host.stalled.clear();
  const second = await site.visit();
  await second.drop({ "swing.csv": table(["t", "x", "v"], oscillation()) });
  await second.findCauses();
  console.log(`${graph} The fit of a CSV file takes ${gzippedMegabytes(site.host.sent).toFixed(2)} MB in all.\n`);
  await second.leave();
}

try {
  await opening();
  console.log("| Recording | Edges | Command, s | MB | Page, s | Worker's MB | Page's longest stall, ms | Same graph |\n|---|--:|--:|--:|--:|--:|--:|---|");
  for (const seed of [2000, 2001, 2002]) await compare(`er15, seed ${seed}`, simulate("er15", seed));
  for (const rows of [10_000, 100_000]) await compare(`spring, ${rows.toLocaleString("en")} rows`, simulate("spring", 2000, `--samples=${rows}`));
  await compare("five lorenz96 rings: 50 variables", sideBySide(5, "lorenz96", "--irregularity=0"));
  await compare("34 lagged networks: 204 variables", sideBySide(34, "lags", "--samples=5000"));
  await training();
} finally {
  await site.close();
  rmSync(folder, { recursive: true });
}
