// The report as its reader meets it. What to expect comes from gastrace's other formats.

import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { check, generate, launch, report, root } from "./reports.js";

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {{rule: string, subject: string, cause: string, severity: string, client: ?string}} Occurrence
 */

const sixClients = generate("six", "--form capture --clients 6 --seconds 60 --faults all --seed 2");
/** @type {Occurrence[]} */
const occurrences = check(sixClients, "--format", "jsonl")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const crowded = report(sixClients);
const demo = report(join(root, "testdata/demo"));

const browser = await launch();
/** @type {string[]} */
const errors = [];
after(() => browser.close());
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(errors.splice(0), []);
});

/** @param {string} address */
async function open(address, width = 1440) {
  const page = await browser.newPage({ viewport: { width, height: 860 } });
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  // A canvas has no elements, so note what each one was last told to draw.
  await page.addInitScript(() => {
    const pen = CanvasRenderingContext2D.prototype;
    const { scale, fillText, fillRect } = pen;
    pen.scale = function (x, y) {
      Object.assign(this.canvas.dataset, { texts: "[]", marks: "0" });
      scale.call(this, x, y);
    };
    pen.fillText = function (text, x, y) {
      const { dataset } = this.canvas;
      const right = x + this.measureText(text).width;
      dataset.texts = JSON.stringify([...JSON.parse(dataset.texts ?? ""), { text, left: x, right, y }]);
      fillText.call(this, text, x, y);
    };
    pen.fillRect = function (x, y, w, h) {
      if (w === 3 && h === 8) this.canvas.dataset.marks = `${Number(this.canvas.dataset.marks) + 1}`;
      fillRect.call(this, x, y, w, h);
    };
  });
  await page.goto(address);
  await drawn(page);
  return page;
}

/** @param {Page} page */
function drawn(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** @param {Page} page @param {string} selector */
async function boxOf(page, selector) {
  const box = await page.locator(selector).first().boundingBox();
  assert.ok(box, `${selector} is not shown`);
  return box;
}

/** What a link has to bring back. @param {Page} page */
async function scene(page) {
  await drawn(page);
  return {
    texts: await page.locator("#findings, #evidence, #history, #extent, #rows").allInnerTexts(),
    menus: await page.locator("select option:checked").allTextContents(),
    filter: await page.inputValue("#filter"),
    axis: JSON.parse((await page.getAttribute("#axis", "data-texts")) ?? "").map(
      (/** @type {{text: string}} */ tick) => tick.text,
    ),
  };
}

/** @param {Page} page @param {Occurrence[]} expected */
async function assertShowsOnly(page, expected) {
  /** @param {Occurrence[]} some */
  const findings = (some) =>
    new Set(some.map(({ rule, subject, cause }) => `${rule} ${subject} ${cause}`)).size;
  const items = await page.locator("#findings button").all();
  assert.equal(items.length, findings(expected));
  assert.equal(
    await page.locator("#findings button.error").count(),
    findings(expected.filter((one) => one.severity === "error")),
  );
  await drawn(page);
  assert.equal(await page.getAttribute("#overview", "data-marks"), `${expected.length}`);
  const steppedThrough = [];
  for (const item of items) {
    await item.dispatchEvent("click");
    const count = Number(
      / of (\d+)/.exec((await page.locator("#evidence .buttons").allInnerTexts()).join())?.[1] ?? 1,
    );
    for (let i = 0; i < count; i++) {
      steppedThrough.push(
        / (client-\d+) /.exec(await page.locator("#evidence > p").first().innerText())?.[1],
      );
      if (count > 1) await page.getByTitle("Next occurrence").dispatchEvent("click");
    }
  }
  assert.deepEqual(steppedThrough.sort(), expected.map((one) => one.client ?? undefined).sort());
}

/** The client that has the most occurrences. */
const [client, own] = [1, 2, 3, 4, 5, 6]
  .map(
    (n) => /** @type {const} */ ([`client-${n}`, occurrences.filter((one) => one.client === `client-${n}`)]),
  )
  .sort((a, b) => b[1].length - a[1].length)[0];

test("choosing a client filters the list, the stepper and the strip alike", async () => {
  assert.ok(own.length > 5 && own.length < occurrences.length / 2);
  const page = await open(crowded);
  assert.equal(await page.getAttribute("#overview", "data-marks"), `${occurrences.length}`);
  await page.selectOption("#client", client);
  await assertShowsOnly(page, own);
  assert.equal(await page.locator(".lanes").count(), 1);

  await page.getByRole("button", { name: "Show all" }).click();
  await drawn(page);
  assert.equal(await page.getAttribute("#overview", "data-marks"), `${occurrences.length}`);
  assert.ok(await page.isHidden("#filtered"));
});

test("typing a client's name filters as choosing it does, and other words narrow that", async () => {
  const page = await open(crowded);
  await page.fill("#filter", client.toUpperCase());
  await assertShowsOnly(page, own);
  await page.fill("#filter", `${own[0].rule} ${client}`);
  await assertShowsOnly(
    page,
    own.filter((one) => one.rule === own[0].rule),
  );
  await page.fill("#filter", "no such words");
  await assertShowsOnly(page, []);
});

test("the address brings back the finding, the key, the filters and the view", async () => {
  const page = await open(crowded);
  const first = await scene(page);
  await page.selectOption("#client", client);
  await page.fill("#filter", "e");
  await page.locator("#findings button").last().click();
  await page.selectOption("#actor", { index: 2 });
  await page.keyboard.press(".");
  await page.waitForURL(/actorIndex=3/);
  const before = page.url();
  await page.keyboard.press("-");
  await page.waitForURL((address) => address.href !== before);
  const chosen = await scene(page);
  assert.notDeepEqual(chosen, first);

  const link = page.url();
  await page.reload();
  assert.deepEqual(await scene(page), chosen);
  const colleague = await open(crowded);
  await colleague.waitForURL(/#/);
  await colleague.goto(link);
  assert.deepEqual(await scene(colleague), chosen);
});

test("a link to a finding that the report lacks says so", async () => {
  const page = await open(`${demo}#rule=stuck-cue&subject=Other&cause=unknown&from=x`);
  assert.ok(await page.isVisible("#bad-link"));
  assert.ok(await page.isVisible("#evidence h3"));
  assert.ok(await (await open(demo)).isHidden("#bad-link"));
});

for (const width of [400, 720, 761, 900, 1000, 1260, 1440]) {
  test(`at ${width} px the page opens on the verdict, and the evidence has room`, async () => {
    const page = await open(crowded, width);
    assert.ok((await boxOf(page, "#verdict")).y >= 0);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    for (const panel of ["#evidence", "#history"]) {
      assert.ok((await boxOf(page, `${panel} td.words`)).width >= 140, panel);
    }
  });
}

test("with everyone shown, a finding's plot is in sight under its client's lanes", async () => {
  const page = await open(crowded);
  const items = await page.locator("#findings button", { hasText: /phantom-attribute.* while the server has/ }).all();
  assert.ok(items.length > 1);
  for (const item of items) {
    await item.click();
    const pane = await boxOf(page, "#rows");
    const name = /client-\d/.exec(await item.innerText())?.[0];
    for (const selector of [".plot.chosen", `.lanes:has-text("${name}")`]) {
      const row = await boxOf(page, selector);
      assert.ok(row.y >= pane.y - 1 && row.y + row.height <= pane.y + pane.height, selector);
    }
  }
  assert.equal(await page.locator(".lanes", { hasText: "client-" }).count(), 6);
});

test("a click anywhere on a key's name opens that key", async () => {
  const page = await open(demo);
  await page.click("#zoom-all");
  for (const share of [0.05, 0.5, 0.95]) {
    await page.keyboard.press("Escape");
    await drawn(page);
    const canvas = page.locator(".lanes canvas");
    /** @type {{text: string, left: number, right: number, y: number}[]} */
    const names = JSON.parse((await canvas.getAttribute("data-texts")) ?? "");
    const name = names.find(({ text }) => text.endsWith("GA_Lunge"));
    assert.ok(name);
    await canvas.click({ position: { x: name.left + share * (name.right - name.left), y: name.y } });
    assert.match(await page.innerText("#history h3"), new RegExp(`^Key ${parseInt(name.text)} `));
  }
});

test("shortcuts work after going to a key, and a wrong number can be corrected", async () => {
  const page = await open(demo);
  await page.fill("#key", "999");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Control+A");
  await page.keyboard.type("3");
  await page.keyboard.press("Enter");
  assert.match(await page.innerText("#history h3"), /^Key 3 /);
  await page.keyboard.press(".");
  assert.match(await page.innerText("#history h3"), /^Key 4 /);
  assert.equal(await page.inputValue("#key"), "3");
});

test("an editor log's lanes show their whole names", async () => {
  const folder = generate("editor", "--form editor-log --clients 1 --seconds 10 --seed 2");
  renameSync(join(folder, "editor.log"), join(folder, "MyShooterGame.log"));
  const page = await open(report(folder));
  const names = page.locator(".lanes .label span");
  assert.deepEqual(await names.allInnerTexts(), ["MyShooterGame:client", "MyShooterGame:server"]);
  assert.ok(await names.evaluateAll((all) => all.every((name) => name.scrollWidth <= name.clientWidth)));
  await page.waitForURL(/#.*from=/);
});

test("an inconclusive report shows the switches that the terminal prints", async () => {
  const folder = generate("quiet", "--form logs --clients 1 --seconds 10 --seed 2");
  const log = join(folder, "server.log");
  const lines = readFileSync(log, "utf8").split("\n");
  writeFileSync(
    log,
    lines
      .filter((line) => !/Verbose|\]Log(AbilitySystem|GameplayEffects|PredictionKey):/.test(line))
      .join("\n"),
  );
  const printed = check(log).match(/-\w+Cmds=".*"/g);
  assert.equal(printed?.length, 2);
  const page = await open(report(log));
  assert.equal(await page.textContent("#verdict"), "inconclusive");
  assert.deepEqual(await page.locator("#objections code").allTextContents(), printed);
});

test("the ruler and a finding give the time of day", async () => {
  const folder = generate("stamped", "--form logs --clients 1 --seconds 20 --faults core --seed 2");
  const page = await open(report(folder));
  await page.waitForURL(/#.*from=/);
  assert.match((await page.getAttribute("#axis", "data-texts")) ?? "", /s \u00b7 23:59:\d\d/);
  assert.match((await page.textContent("#evidence")) ?? "", /2026-03-14\u00a023:59:\d\d\.\d{3}/);
});
