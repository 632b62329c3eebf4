// Drives the pages that documents_test.cpp wrote into the working directory, in headless Chromium.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { cutTexts, openPage } = require("./browser");

let page;

async function open(file, hash = "", width = 1200) {
  page = await openPage(file, { hash, width });
}

const names = () => page.locator("td.name").allTextContents();
const shownText = () => page.locator("main").innerText();
const press = (name) => page.getByRole("button", { name, exact: true }).click();
const heading = (name) => page.getByRole("heading", { name, exact: true }).waitFor();

async function openFunction(index) {
  await page.evaluate((hash) => new Promise((resolve) => {
    addEventListener("hashchange", resolve, { once: true });
    location.hash = hash;
  }), `#function-${index}`);
}

test("the overview has the scores, findings, errors and causes", async () => {
  await open("sample.html");
  const text = await shownText();
  for (const part of [/Predicted\s+33%/, /below the minimum of 80%/, /only when n is even/,
    /old\.c:1: unknown type/, /no numeric output/]) {
    assert.match(text, part);
  }
});

test("the table sorts and filters", async () => {
  await open("sample.html");
  await press("Function");
  assert.deepEqual(await names(), ["greet", "mean", "median", "peak", "sensor"]);
  await page.keyboard.press("Enter");
  assert.deepEqual(await names(), ["sensor", "peak", "median", "mean", "greet"]);
  await press("Left out");
  assert.deepEqual(await names(), ["sensor", "greet"]);
  await page.keyboard.press("/");
  await page.keyboard.type("SEN");
  assert.deepEqual(await names(), ["sensor"]);
});

test("a function shows its relations, in Segura's template and with counterexamples", async () => {
  await open("sample.html", "#function-0");
  assert.equal(await page.locator(".relation").count(), 2);
  await page.locator(".relation summary").first().click();
  await page.getByText("if x has c added to it then the result has c added to it").waitFor();
  assert.match(await shownText(), /In the domain of the function mean\s+where n >= 1/);
  await press("All 4");
  await page.locator(".relation summary", { hasText: "mean(-x)" }).click();
  await page.getByText("mean(x=[-1], n=1) = -1").waitFor();
});

test("a function shows its mutants, kill matrix and graph", async () => {
  await open("sample.html", "#function-0");
  assert.deepEqual(await page.locator("mark.survived").allTextContents(), ["/"]);
  assert.deepEqual(await page.locator("mark.killed").allTextContents(), ["0", "+="]);
  await page.getByRole("button", { name: "Mutants of line 3" }).click();
  assert.match(await shownText(), /start the loop at 1\s+by additive\.shifts/);

  assert.equal(await page.locator(".matrix .kill").count(), 3);
  await page.locator(".matrix").press("ArrowDown");
  assert.match(await shownText(), /mean\(x \+ c\) >= mean\(x\) misses “start the loop at 1”/);

  assert.equal(await page.locator(".graph .node").count(), 4);
  assert.equal(await page.locator(".graph .edge").count(), 6);
  await press("Dependences");
  assert.equal(await page.locator(".graph .edge").count(), 2);
});

test("the keyboard moves between functions and back", async () => {
  await open("sample.html");
  await page.getByRole("link", { name: "mean", exact: true }).press("Enter");
  await heading("mean");
  await page.keyboard.press("n");
  await heading("median");
  assert.match(await shownText(), /The relation holds if you replace - with \+/);
  await page.keyboard.press("Escape");
  await heading("Functions");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "mean");
});

test("users' text stays text, and fits a narrow window", async () => {
  await open("hostile.html", "", 380);
  const overflows = () => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  assert.equal(await overflows(), false);
  for (let index = 0; index < 5; ++index) {
    await openFunction(index);
    await page.locator("details").evaluateAll((all) => all.forEach((entry) => (entry.open = true)));
    assert.match(await page.locator("h1:visible").textContent(), /^<\/script><!--<img src=x/);
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await overflows(), false);
    assert.deepEqual(await cutTexts(page), []);
  }
  await page.keyboard.press("Escape");
  await page.locator("td.name a").nth(3).click();
  await page.getByText("4 of 5").waitFor();
});

test("of 2,000 functions only those in view are built, and all can be found", async () => {
  await open("large.html");
  assert.ok(await page.locator("main *").count() < 3000);
  await page.locator(".more").scrollIntoViewIfNeeded();
  await page.getByRole("link", { name: "f150", exact: true }).waitFor();
  await page.getByRole("searchbox").fill("f1999");
  await page.getByRole("link", { name: "f1999" }).click();
  await heading("Kill matrix");
});

test("Back returns to a row beyond the table's first page", async () => {
  await open("large.html");
  await page.locator(".more").scrollIntoViewIfNeeded();
  const link = page.getByRole("link", { name: "f150", exact: true });
  await link.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  await link.click();
  await heading("f150");
  await page.goBack();
  await link.waitFor();
  await page.waitForFunction((wanted) => scrollY === wanted, place);
});

test("a run without functions says so", async () => {
  await open("empty.html", "#function-7");
  assert.match(await shownText(), /Functions analysed\s+0/);
});

test("an evaluation has its table and curves", async () => {
  await open("evaluation.html");
  assert.match(await shownText(), /additive\.rises\s+56\s+44\s+0\.900/);
  const roc = page.getByRole("img", { name: "ROC curve of additive.rises" });
  assert.equal(await roc.locator(".curve").evaluate((curve) => curve.points.length), 4);
  const calibration = page.getByRole("img", { name: "Calibration of additive.rises" });
  assert.equal(await calibration.locator("circle").count(), 3);
});
