// Opens pages of the real binary in headless Chromium, which must be on the PATH.

import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

const binary = process.env.SCORESHEET ?? "target/debug/scoresheet";
const browser = await chromium.launch({ executablePath: execSync("command -v chromium").toString().trim() });
/** @type {string[]} */
const troubles = [];
after(async () => {
  await browser.close();
  assert.deepEqual(troubles, []);
});

/** @param {string} name */
const fixture = (name) => readFileSync(`fixtures/${name}`, "utf8");

/** @param {string} input @param {string[]} words */
const run = (input, ...words) => spawnSync(binary, words, { input, encoding: "utf8", env: {} }).stdout;

/** @param {string} games @param {string[]} flags */
async function show(games, ...flags) {
  const page = await browser.newPage();
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => troubles.push(request.url()));
  await page.setContent(run(games, "show", "--format", "html", ...flags));
  return page;
}

/** The board as it is drawn, in FEN's manner. @param {import("playwright-core").Page} page */
function drawn(page, width = 8) {
  return page.$$eval("#board .pieces use", (pieces, width) => {
    const rows = Array.from({ length: width }, () => Array(width).fill("1"));
    for (const piece of pieces) rows[piece.y.baseVal.value / 100][piece.x.baseVal.value / 100] = piece.href.baseVal.at(-1);
    return rows.map((row) => row.join("").replace(/1+/g, (run) => String(run.length))).join("/");
  }, width);
}

test("each step shows the position of the replay", async () => {
  const page = await show(fixture("lesson.pgn"));
  const fens = run(fixture("lesson.pgn"), "replay", "--each-ply", "--format", "fen").trim().split("\n");
  assert.equal(fens.length, 33);
  for (const fen of fens) {
    await page.keyboard.press("ArrowRight");
    assert.equal(await drawn(page), fen.split(" ")[0]);
  }
  await page.click("#start");
  await page.click("#flip");
  assert.equal(await drawn(page), "RNBKQBNR/PPPPPPPP/8/8/8/8/pppppppp/rnbkqbnr");
});

test("a variation is entered by key or click, and left again", async () => {
  const page = await show(fixture("lesson.pgn"), "--to", "ru", "--ply", "6");
  await page.keyboard.press("ArrowDown");
  await page.click("#forward");
  assert.equal(await page.textContent("#moves [aria-current]"), "4.\u00a0К:d4");
  assert.equal(await drawn(page), "rnbqkbnr/ppp2ppp/3p4/8/3NP3/8/PPP2PPP/RNBQKB1R");
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
  assert.equal(await page.textContent("#status"), "3...\u00a0Сg4");
  await page.click("#moves .move:has-text('Лd1')");
  assert.deepEqual([await page.locator("#board line").count(), await page.locator("#board circle").count()], [3, 2]);
});

test("the search lists games, and those listed are printed with diagrams", async () => {
  const page = await show(fixture("mistakes.pgn") + fixture("draughts.pdn"));
  assert.match(await page.textContent("#moves .unplayed + .error"), /^Nc5 is illegal/);
  await page.fill("#search", "legal");
  await page.keyboard.press("Enter");
  assert.match(await page.textContent("main h1"), /^Légal/);
  await page.fill("#search", "international");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowRight");
  assert.equal((await drawn(page, 10)).split("/").slice(5, 7).join("/"), "4M5/1M3M1M1M");
  await page.pdf();
  assert.equal(await page.locator("#handout article .diagram svg").count(), 1);
});

test("graphs appear only with data, and a click on one moves there", async () => {
  const page = await show(fixture("engines.pgn") + fixture("lesson.pgn"));
  const { width } = await page.locator("#evaluation svg").boundingBox();
  await page.click("#evaluation svg", { position: { x: 0.75 * width, y: 20 } });
  assert.deepEqual(await page.locator("#status > *").allTextContents(), ["2.\u00a0Nc3", "+0.31", "9.7"]);
  await page.click("#list li:last-child button");
  assert.equal(await page.isVisible("#evaluation"), false);
});

test("text stays text, and a phone needs no scrolling sideways", async () => {
  const markup = `</script><img src=x onerror=alert(1)><!--${"x".repeat(200)}`;
  const page = await show(`[White "${markup}"]\n\n1. e4 {${markup}} *\n\n1. d4 *`);
  await page.setViewportSize({ width: 360, height: 700 });
  assert.deepEqual([await page.textContent(".comment"), await page.locator("img").count()], [markup, 0]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
