// Playwright cannot drive a stock Firefox, so a page of the test's own frames the site and reports back.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { factorsLink, link, serveSite } from "./site.js";

/** Runs in Firefox. */
async function watch(addresses) {
  const reports = [];
  for (const src of addresses) {
    const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { src }));
    const find = (selector) => frame.contentDocument?.querySelector(selector);
    while (!find('#status:not([data-state="running"])')) await new Promise((resume) => setTimeout(resume, 100));
    reports.push(["#status", ".truth", ".device"].map((selector) => find(selector)?.textContent).join(" "));
    frame.remove();
  }
  await fetch("/report", { method: "POST", body: JSON.stringify(reports) });
}

test("CaDyT and training on the CPU run in Firefox", { timeout: 240_000 }, async (t) => {
  const { host, server, url } = await serveSite();
  const links = [link("spring"), factorsLink({ "data.factors": 3, "data.conditions": 64, "data.samples": 16384, "method.backend": "cpu" })];
  const script = `(${watch})(${JSON.stringify(links.map((fragment) => url + fragment))})`;
  host.extra["/watch"] = (_, response) => response.setHeader("content-type", "text/html").end(`<body><script>${script}</script>`);
  const report = new Promise((resolve) => (host.extra["/report"] = (request, response) => resolve(json(request).finally(() => response.end()))));

  const profile = await mkdtemp(join(tmpdir(), "causeway-"));
  const firefox = spawn(process.env.FIREFOX ?? "firefox-esr", ["--headless", "--no-remote", "--profile", profile, new URL("/watch", url).href], { stdio: "ignore" });
  const closed = once(firefox, "close");
  t.after(async () => {
    firefox.kill();
    await closed;
    server.closeAllConnections();
    server.close();
    await rm(profile, { recursive: true, maxRetries: 5 });
  });

  const [spring, factors] = await Promise.race([report, closed.then(() => assert.fail("Firefox ended early"))]);
  assert.match(spring, /6 right, 0 false, 0 missed/);
  assert.match(factors, /MCC(0\.9\d|1\.00).*CPU/);
});
