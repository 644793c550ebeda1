// The README's first command.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { ROOT, openSite, oscillation, table } from "./site.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("scripts/serve gives a page that finds causes before its other workers are built", { timeout: 900_000 }, async (t) => {
  const [folder, port, site] = [await mkdtemp(join(tmpdir(), "causeway-")), await freePort(), await openSite()];
  // With the variable that `scripts/package` sets, nothing is compiled again. Outside `dist`, no more workers follow.
  const options = { cwd: ROOT, env: { ...process.env, CAUSEWAY_GPU: "1" }, stdio: "ignore", detached: true };
  const serving = spawn("scripts/serve", ["--port", port, "--dist", folder], options);
  t.after(async () => {
    await site.close();
    if (serving.exitCode === null) process.kill(-serving.pid);
    await rm(folder, { recursive: true });
  });
  const url = `http://127.0.0.1:${port}/`;
  while (!(await fetch(url).then(({ ok }) => ok, () => false))) {
    assert.equal(serving.exitCode, null);
    await setTimeout(250);
  }

  const visitor = await site.visit({ url });
  await visitor.drop({ "swing.csv": table(["t", "x", "v"], oscillation()) });
  await visitor.findCauses();
  assert.deepEqual(await visitor.edges(), ["v→x", "x→v"]);
  await visitor.choose("Granger", "failed");
  assert.match(await visitor.page.getByRole("alert").innerText(), /still being built/);
  await visitor.leave();
});
