// Why is it different, what did the action do, what do I set, and what will happen?

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { chance, openSite, processLink, table } from "./site.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const answer = (page, text) => page.locator('.question[data-busy="false"] .answer', { hasText: text }).waitFor();
const refusal = (page, text) => page.getByRole("alert").filter({ hasText: text }).waitFor();

/** Presses the chart at these shares of its width and height. */
async function point(page, across, down) {
  const pad = page.locator(".pointing .pad");
  const { width, height } = await pad.boundingBox();
  await pad.click({ position: { x: across * width, y: down * height } });
}

/** 600 days of a shop, whose sales follow its price and its visitors, and rise by 8 from day 500. */
async function shop() {
  const draw = chance(3);
  let [price, visitors] = [10, 0];
  const day = (i) => new Date(Date.UTC(2022, 0, 1 + i)).toISOString().slice(0, 10);
  const rows = Array.from({ length: 600 }, (_, i) => {
    const sales = 100 - 4 * price + 2 * visitors + (i < 500 ? 0 : 8) + draw();
    [price, visitors] = [i % 15 ? price : 10 + Math.round(10 * draw()) / 10, 0.7 * visitors + draw()];
    return [day(i), price, visitors, sales];
  });
  const visitor = await site.visit();
  await visitor.drop({ "shop.csv": table(["date", "price", "visitors", "sales"], rows) });
  await visitor.findCauses();
  return visitor;
}

test("a change is explained by pointing, and its link asks again", async () => {
  const visitor = await site.visit({ fragment: processLink("upset") });
  const { page } = visitor;
  await visitor.fit();
  await visitor.tab("Why it differs");
  await page.getByLabel("Variable").selectOption({ label: "outlet_temp" });
  await point(page, 0.01, 0.5);
  await refusal(page, "choose a later time");
  await point(page, 2 / 3, 0.5);
  await answer(page, /outlet_temp is [\d.]+ lower on average/);
  const bars = () => page.getByRole("list", { name: "Shares of the change" }).getByRole("listitem").allTextContents();
  const shown = await bars();
  assert.match(shown[0], /^tank_temp.*−[5-9]/s);

  const other = await site.visit({ fragment: await visitor.share("To this simulation") });
  await answer(other.page, "lower on average");
  assert.deepEqual(await other.page.getByRole("list", { name: "Shares of the change" }).getByRole("listitem").allTextContents(), shown);
  await other.leave();
  await visitor.leave();
});

test("an action's effect is in the report, the project and a link without the data, and outlasts a reload", async () => {
  const visitor = await shop();
  const { page } = visitor;
  await visitor.tab("What an action did");
  await visitor.type("Action began at", "May");
  await refusal(page, "type a date such as");
  await visitor.type("Action began at", "2023-05-16");
  const sentence = /The action at 2023-05-16 raised sales: [78]/;
  await answer(page, sentence);
  assert.match(await visitor.save(/report/i), sentence);
  assert.equal(JSON.parse(await visitor.save("Project")).result.answers[0].question.variable, "sales");

  const other = await site.visit({ fragment: await visitor.share("To the result") });
  await answer(other.page, sentence);
  await other.leave();

  await page.getByRole("group", { name: "It also touched" }).getByLabel("visitors").check();
  await answer(page, "visitors (as you said)");
  await visitor.kept();
  await page.goto(new URL(page.url()).origin + new URL(page.url()).pathname);
  await visitor.fit();
  await visitor.tab("What an action did");
  await answer(page, "visitors (as you said)");
  await visitor.button("Forget this question").click();
  assert.equal(JSON.parse(await visitor.save("Project")).result.answers, undefined);
  await visitor.leave();
});

test("a target is dragged, and a lever with no path is refused", async () => {
  const visitor = await site.visit({ fragment: processLink("plant") });
  const { page } = visitor;
  await visitor.fit();
  await visitor.tab("Reach a target");
  await page.getByLabel("Variable").selectOption({ label: "tank_level" });
  await point(page, 0.5, 0.3);
  await answer(page, /For tank_level to settle at 1\d\d.*, hold feed_pump at/);
  await visitor.type("Target", "200");
  await answer(page, "beyond what was recorded");
  await page.getByLabel("steam_valve", { exact: true }).check();
  await refusal(page, "no path of arrows leads from “steam_valve”");
  await visitor.leave();
});

test("a plan is drawn or dropped, and one that does not fit says why", async () => {
  const visitor = await shop();
  const { page } = visitor;
  await visitor.tab("Under a plan");
  await page.getByLabel("price", { exact: true }).check();
  await page.getByLabel("Profile of price").fill("0 9\n30 9");
  await page.getByLabel("Profile of price").blur();
  await answer(page, /Under the plan, sales averages [67]\d/);

  const drop = async (text) => {
    const dataTransfer = await page.evaluateHandle((text) => {
      const data = new DataTransfer();
      data.items.add(new File([text], "plan.csv"));
      return data;
    }, text);
    await page.locator(".takes-drop").dispatchEvent("drop", { dataTransfer });
  };
  await drop("date,price\n2023-08-24,11\n2023-08-25,11\n2023-08-26,11");
  await answer(page, "at 2023-08-26 is");
  const [download] = await Promise.all([page.waitForEvent("download"), visitor.button("Save the outlook as CSV").click()]);
  assert.equal(download.suggestedFilename(), "causeway-outlook.csv");
  await drop("date,cost\n2023-08-24,11\n2023-08-25,12");
  await refusal(page, "“cost” is not among the variables");
  await drop("date,price\n2023-01-01,11\n2023-01-02,12");
  await refusal(page, "let it begin after that");
  await visitor.leave();
});
