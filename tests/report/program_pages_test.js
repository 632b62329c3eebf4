// Drives the pages that test_pages.py had the program write into the working directory.
const assert = require("node:assert/strict");
const { execSync } = require("node:child_process");
const { copyFileSync, writeFileSync } = require("node:fs");
const { test } = require("node:test");
const { cutTexts, openPage } = require("./browser");

const deep = "third_party/numerical_methods/descriptive_statistics";
const addressOf = (name) => `#function=${name}&file=${deep}/${name}.c`;
const openFaulty = (name, options) => openPage("run.html", { hash: addressOf(name), ...options });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const sectionOf = (page, name) =>
  page.locator("section", { has: page.getByRole("heading", { name, exact: true }) });
const arriveAt = (page, place) => page.waitForFunction((wanted) => scrollY === wanted, place);

function scrollDown(page, place) {
  return page.evaluate((wanted) => {
    scrollTo(0, wanted);
    return scrollY;
  }, place);
}

test("a link still names its overload after another function is added above", async () => {
  copyFileSync("before.html", "live.html");
  const page = await openPage("live.html");
  await page.getByRole("link", { name: "twice" }).last().click();
  await page.getByText("twice.cpp:2").waitFor();
  copyFileSync("after.html", "live.html");
  await page.reload();
  await page.getByText("twice.cpp:5").waitFor();
  assert.equal(await page.locator(".notice").count(), 0);

  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "cube" }).click();
  copyFileSync("before.html", "live.html");
  await page.reload();
  assert.match(await page.locator(".notice").innerText(), /cube of twice\.cpp .* is not in this report/);
});

test("a link to a function that moved offers it, and one by position warns", async () => {
  const page = await openPage("run.html", { hash: "#function=median&file=old.c" });
  await page.locator(".notice a").click();
  await heading(page, "median");
  await page.evaluate(() => (location.hash = "#function-1"));
  await page.getByText("may now be another function's").waitFor();
});

test("n follows the table, and Back and reload keep the place, order and filter", async () => {
  const page = await openPage("run.html", { width: 640 });
  const names = () => page.locator("td.name").allTextContents();
  await press(page, "Score");
  await press(page, "Survivors");
  await page.getByRole("searchbox").fill("stats.c");
  const listed = await names();
  assert.equal(listed[0], "softmax");
  const inTable = await scrollDown(page, 600);
  assert.ok(inTable > 0);

  await page.locator("td.name a").first().click();
  await page.locator(".relation summary").first().click();
  await page.locator(".relation dl").waitFor();
  const inFunction = await scrollDown(page, 900);
  await page.keyboard.press("n");
  await heading(page, listed[1]);
  await arriveAt(page, 0);
  await page.reload();
  await page.keyboard.press("n");
  await heading(page, listed[2]);

  await page.goBack();
  await page.goBack();
  await heading(page, listed[0]);
  await arriveAt(page, inFunction);
  assert.equal(await page.locator(".relation[open]").count(), 1);
  for (const step of ["goBack", "reload"]) {
    await page[step]();
    await arriveAt(page, inTable);
    assert.deepEqual(await names(), listed);
    assert.equal(await page.getByRole("searchbox").inputValue(), "stats.c");
  }
});

for (const width of [390, 640, 1280]) {
  test(`no text is cut off or dropped at ${width} px`, async () => {
    const page = await openPage("run.html", { width, hasTouch: width < 1280 });
    assert.deepEqual(await cutTexts(page), []);
    for (const name of ["median", "rank2_update"]) {
      await page.getByRole("link", { name, exact: true }).click();
      await heading(page, "Kill matrix");
      await page.locator("details").evaluateAll((all) => all.forEach((entry) => (entry.open = true)));
      await page.locator(".relation dl").first().waitFor();
      assert.deepEqual(await cutTexts(page), []);
      await page.goBack();
    }
    assert.deepEqual(await cutTexts(await openPage("evaluation.html", { width })), []);
  });

  test(`a tap on a cell or a statement describes it, in view, at ${width} px`, async () => {
    const page = await openFaulty("median", { width, hasTouch: true });
    const caption = sectionOf(page, "Kill matrix").getByRole("status");
    const rows = page.locator(".matrix-row:has(.kill)");
    for (const row of [rows.last(), rows.first()]) {
      const cell = row.locator(".kill").last();
      await cell.tap();
      assert.equal(await caption.locator("code").innerText(), await row.locator("code").innerText());
      assert.match(await caption.innerText(), / kills “/);
      assert.equal(Number(await row.locator(".cursor").getAttribute("x")),
        Math.floor(await cell.getAttribute("x")));
      const { y, height } = await caption.boundingBox();
      assert.ok(y >= 0 && y + height <= 801);
    }
    await page.locator(".graph .node", { hasText: "0.5 *" }).tap();
    assert.match(await sectionOf(page, "Graph").getByRole("status").innerText(), /line 25: middle = 0\.5/);
    assert.ok(await page.locator(".edge.traced").count() > 0);
  });
}

test("the kill matrix says which relations to keep, why, and what each colour means", async () => {
  const page = await openFaulty("median");
  const matrix = sectionOf(page, "Kill matrix");
  const selected = await page.locator(".statement:has(.selected) code").allTextContents();
  const kept = matrix.locator(".matrix-group", { hasText: "Keep" });
  assert.deepEqual((await kept.locator("code").allTextContents()).sort(), selected.sort());
  assert.match(await matrix.innerText(), new RegExp(`Keep ${selected.length} of .* every mutant that any`));
  for (const row of await kept.locator(".matrix-row:has(code)").all()) {
    assert.match(await row.innerText(), new RegExp(
      `kills ${await row.locator(".kill").count()}, ${await row.locator(".own").count()} lost without it`));
  }
  const colours = (parts, property) => matrix.locator(parts).evaluateAll(
    (all, name) => [...new Set(all.map((part) => getComputedStyle(part)[name]))].sort(), property);
  assert.deepEqual(await colours(".kill, .ground", "fill"), await colours(".swatch", "backgroundColor"));
});

test("a finding points at the faulty line, and explains both of its probabilities", async () => {
  const page = await openPage("run.html");
  const entry = sectionOf(page, "Needs attention").locator("li", { hasText: "median breaks" });
  assert.equal(await entry.locator(".place").innerText(), `${deep}/median.c:25`);
  await entry.getByRole("link").click();
  const listed = await page.locator(".relation:has(.suspect) .number").first().innerText();
  const card = await page.locator(".finding").first().innerText();
  assert.match(card, /suggest it \(\d+%\)/);
  assert.match(card, new RegExp(`${listed} that the code as written satisfies it[^]*meant to`));
});

test("the graph follows the source, and marks each side of each branch", async () => {
  const page = await openFaulty("median");
  const nodes = await page.locator(".graph .node").evaluateAll((all) =>
    all.map((node) => [Number(node.querySelector(".at")?.textContent), node.lastChild.textContent]));
  const lines = [...new Set(nodes.map(([line]) => line).filter(Boolean))];
  assert.deepEqual(lines, [5, 7, 9, 13, 15, 16, 17, 19, 22, 23, 24, 25, 28, 29]);
  const branches = nodes.filter(([, text]) => text.startsWith("branch")).length;
  const sides = await page.locator(".edge-label").allTextContents();
  assert.deepEqual(sides.sort(), [...Array(branches).fill("false"), ...Array(branches).fill("true")]);
  await press(page, "Dependences");
  await page.locator(".graph .node", { hasText: "allocate" }).hover();
  assert.match(await sectionOf(page, "Graph").getByRole("status").innerText(), /runs where branch t\d+ is false/);
});

test("a counterexample with strides can be replayed from what the page shows", async () => {
  const page = await openFaulty("rank2_update");
  const shown = await page.locator(".finding .hanging").first().locator("span").allTextContents();
  const calls = shown.filter((line) => line.includes(" gives "));
  assert.equal(calls.length, 2);
  for (const call of calls) {
    const [given, result] = call.split(" gives ");
    const scalar = (name) => given.match(`\\b${name}=([^,)]+)`)[1];
    const numbers = (text, name) => text.match(`\\b${name}=(?:[^=]* stored as )?(\\[[^=]*\\])`)[1].replace(/[[\]]/g, "");
    writeFileSync("replay.c", `#include "${deep}/rank2_update.c"
      int main(void) {
        double u[] = {${numbers(given, "u")}}, v[] = {${numbers(given, "v")}};
        double matrix[] = {${numbers(given, "matrix")}}, shown[] = {${numbers(result, "matrix")}};
        rank2_update(${scalar("n")}, ${scalar("weight")}, u, ${scalar("u_step")}, v, ${scalar("v_step")}, matrix);
        return __builtin_memcmp(matrix, shown, sizeof shown) != 0;
      }`);
    execSync("cc replay.c -o replay && ./replay");
  }
});

test("a long value of a counterexample is shown whole", async () => {
  const page = await openPage("edited.html", { hash: "#function=mean&file=stats.c" });
  const shown = await page.locator(".finding .hanging").first().innerText();
  assert.ok(shown.includes(`x=[${[...Array(300).keys()].join(", ")}]`), shown);
});

test("a result that is no number is shown as such", async () => {
  const page = await openFaulty("softmax");
  await page.locator(".finding summary").first().click();
  assert.match(await page.locator(".finding .hanging span", { hasText: ", but " }).first().innerText(), /nan/i);
});

test("a required relation that was not judged needs attention, with the reason", async () => {
  const page = await openPage("unjudged.html");
  assert.match(await page.locator(".tile.bad").innerText(), /1 requirement not judged/);
  assert.match(await sectionOf(page, "Needs attention").innerText(),
    /error\s+the required relation negative\.negates was not judged for calibrated: \w/);
});

test("work that was cut short says so, in the summary and in the function", async () => {
  const page = await openPage("edited.html");
  await page.getByText("ended some of the work on 1 function").waitFor();
  await page.getByRole("link", { name: "mean", exact: true }).click();
  await page.getByText("ended some of the work on this function").waitFor();
});

test("the area under a ROC curve is the AUC beside it", async () => {
  const page = await openPage("evaluation.html");
  const drawn = await page.locator("polygon.area").evaluate((polygon) => {
    const points = [...polygon.points];
    const twice = points.reduce((sum, { x, y }, index) =>
      sum + points.at(index - 1).x * y - x * points.at(index - 1).y, 0);
    return Math.abs(twice) / 2 / (points.at(-1).x - points[0].x) ** 2;
  });
  const stated = Number((await page.locator("figcaption").innerText()).match(/AUC (.*)/)[1]);
  assert.ok(stated < 1 && Math.abs(drawn - stated) <= 0.00051, `${drawn} beside ${stated}`);
});

test("each cause needs attention once, the surest first, and leads to all that it breaks", async () => {
  const page = await openPage("causes.html");
  const items = sectionOf(page, "Needs attention").locator("li");
  const ratings = (await items.allInnerTexts()).map((text) => Number(text.match(/(\d+)% confidence/)[1]));
  assert.equal(ratings.length, 2);
  assert.ok(ratings[0] >= ratings[1]);

  await items.filter({ hasText: "also in 2 more functions" }).getByRole("link").click();
  await heading(page, "maximum");
  await page.locator(".notice").getByRole("link", { name: "array_max" }).click();
  await heading(page, "array_max");

  await page.keyboard.press("Escape");
  await items.filter({ hasText: "sample_variance" }).getByRole("link").click();
  await heading(page, "sample_variance");
  assert.equal(await page.locator(".finding.suspect").count(), 1);
  await page.getByText(/The same cause breaks \d+ more relation/).click();
  await page.locator(".symptoms .finding.suspect").first().waitFor();
});
