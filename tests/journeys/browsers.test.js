// Playwright cannot drive a stock Firefox or WebKitGTK, so a page of the test's own frames the site and reports back.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { factorsLink, link, oscillation, serveSite, table } from "./site.js";

/** Runs in the other browser: some `links`, and then a file through storage, a download and a link. */
async function journey(site, links, csv) {
  let frame;
  const pause = (milliseconds) => new Promise((resume) => window.setTimeout(resume, milliseconds));
  const visit = async (fragment) => {
    frame?.remove();
    // WebKitGTK's whole process can hang if a frame starts while the last one is still being torn down.
    await pause(2000);
    frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { src: site + fragment, width: 1200, height: 800 }));
  };
  const all = (selector) => [...(frame.contentDocument?.querySelectorAll(selector) ?? [])];
  const find = async (selector, text = "") => {
    for (;;) {
      const found = all(selector).find((it) => it.textContent.includes(text));
      if (found) return found;
      await pause(100);
    }
  };
  const read = async () => {
    await find('#status:not([data-state="running"])');
    return all("h1, #status, .summary, .truth, .device").map((it) => it.textContent).join(" ");
  };

  const reports = [];
  for (const fragment of links) {
    await visit(fragment);
    reports.push(await read());
  }
  const [picker, files] = [await find(".picker input"), new frame.contentWindow.DataTransfer()];
  files.items.add(new frame.contentWindow.File([csv], "swing.csv"));
  picker.files = files.files;
  picker.dispatchEvent(new Event("change", { bubbles: true }));
  (await find("button:enabled", "Find causes")).click();
  await find(".summary");
  await find('.kept[data-behind="false"]');

  await visit("");
  reports.push(await read());
  const { URL } = frame.contentWindow;
  const create = URL.createObjectURL.bind(URL);
  const download = new Promise((resolve) => {
    URL.createObjectURL = (blob) => {
      if (blob.type !== "text/javascript") resolve(blob.text());
      return create(blob);
    };
  });
  (await find("#save button:enabled", "Edges as CSV")).click();
  reports.push(await download);
  frame.contentWindow.navigator.clipboard.writeText = () => Promise.reject(new Error());
  (await find("#link button:enabled", "With the data")).click();
  await find(".alert", "address bar");
  const { hash } = frame.contentWindow.location;
  (await find("button", "Choose its columns")).click();
  reports.push((await find(".columns")).textContent);
  await visit(hash);
  reports.push(await read());
  await fetch("/report", { method: "POST", body: JSON.stringify(reports) });
}

/** Sends the browser that `start` gives on the journey, and gives the folder that it had. */
async function send(t, start) {
  const { host, server, url } = await serveSite();
  const links = [link("spring"), factorsLink({ "data.factors": 3, "data.conditions": 64, "data.samples": 16384, "method.backend": "cpu" })];
  const script = `(${journey})(...${JSON.stringify([url, links, table(["t", "x", "v"], oscillation())])})`;
  host.extra["/watch"] = (_, response) => response.setHeader("content-type", "text/html").end(`<body><script>${script}</script>`);
  const report = new Promise((resolve) => (host.extra["/report"] = (request, response) => resolve(json(request).finally(() => response.end()))));

  const home = await mkdtemp(join(tmpdir(), "causeway-"));
  const [program, ...args] = await start(home);
  const browser = spawn(program, [...args, new URL("/watch", url).href], { stdio: "ignore", detached: true, env: { ...process.env, HOME: home } });
  const closed = once(browser, "close");
  t.after(async () => {
    process.kill(-browser.pid);
    await closed;
    server.closeAllConnections();
    server.close();
    await rm(home, { recursive: true, maxRetries: 5 });
  });

  const [spring, factors, kept, download, columns, linked] = await Promise.race([report, closed.then(() => assert.fail("the browser ended early"))]);
  assert.match(spring, /6 right, 0 false, 0 missed/);
  assert.match(factors, /CPU.*MCC(0\.9\d|1\.00)/s);
  for (const result of [kept, linked]) assert.match(result, /swing\.csv.*2 edges, as saved.*v drives x/s);
  assert.match(download, /^cause,effect.*\nv,x,/s);
  assert.match(columns, /0 to 19\.9, every 0\.1/);
  return home;
}

test("fits, training, storage, downloads and links work in Firefox", { timeout: 300_000 }, async (t) => {
  const folder = await send(t, async (profile) => {
    await writeFile(join(profile, "user.js"), `user_pref("browser.download.folderList", 2); user_pref("browser.download.dir", ${JSON.stringify(profile)});`);
    return [process.env.FIREFOX ?? "firefox-esr", "--headless", "--no-remote", "--profile", profile];
  });
  let csv = "";
  while (!csv) csv = await readFile(join(folder, "causeway-edges.csv"), "utf8").catch(() => "").finally(() => setTimeout(100, null, { signal: t.signal }));
  assert.match(csv, /^cause,effect.*\nv,x,/s);
});

// Its browser asks where to save a download, so the file is checked as it is handed over.
test("they work in WebKit", { timeout: 300_000, skip: !process.env.WEBKIT && "needs WEBKIT" }, async (t) => {
  await send(t, () => ["xvfb-run", "--auto-servernum", process.env.WEBKIT]);
});
