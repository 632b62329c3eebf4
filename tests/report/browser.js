// One headless Chromium for a file of tests, and the checks that every page must pass.
const assert = require("node:assert/strict");
const { execSync } = require("node:child_process");
const { after, afterEach, before } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

let browser;
let visits = 0;
const tabs = {};
const problems = [];

before(async () => {
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking",
      "--disable-component-update", "--disable-sync"],
  });
});
after(() => browser.close());
afterEach(() => assert.deepEqual(problems.splice(0), []));

/** Any script error, and any request other than for a page itself, fails the test. */
async function newTab(hasTouch) {
  const page = await browser.newPage({ hasTouch, offline: true });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => /^file:.*\.html\?visit=/.test(request.url()) || problems.push(request.url()));
  return page;
}

/** Tabs are slow to start, so they are used again. The query makes each visit a fresh one. */
async function openPage(file, { hash = "", width = 1280, hasTouch = false } = {}) {
  const page = (tabs[hasTouch] ??= await newTab(hasTouch));
  await page.setViewportSize({ width, height: 800 });
  await page.goto(`${pathToFileURL(file)}?visit=${++visits}${hash}`);
  return page;
}

/** The texts that are hidden, or that reach beyond the window or a box around them. Drawings scroll. */
function cutTexts(page) {
  return page.evaluate(() => {
    const exempt = "svg, .strip, .unseen, [hidden], .relation-titles, details:not([open]) > :not(summary)";
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const cut = [];
    while (walker.nextNode()) {
      const text = walker.currentNode;
      if (!text.data.trim() || text.parentElement.closest(exempt)) {
        continue;
      }
      const range = document.createRange();
      range.setStart(text, 0);
      range.setEnd(text, text.data.trimEnd().length);
      const { width, right } = range.getBoundingClientRect();
      let limit = innerWidth;
      for (let box = text.parentElement; box; box = box.parentElement) {
        if (getComputedStyle(box).overflowX !== "visible") {
          limit = Math.min(limit, box.getBoundingClientRect().right);
        }
      }
      if (width === 0 || right > limit + 1) {
        cut.push(text.data);
      }
    }
    return cut;
  });
}

module.exports = { cutTexts, openPage };
