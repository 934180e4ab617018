// Opens pages of the real binary in a headless browser.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";

import { launch, run } from "./browser.js";

const browser = await launch();
const folder = mkdtempSync(`${tmpdir()}/pages-`);
let pages = 0;
/** @type {string[]} */
const troubles = [];
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
  assert.deepEqual(troubles, []);
});

/** @param {string} name */
const fixture = (name) => readFileSync(`fixtures/${name}`, "utf8");

/** @param {string} address */
async function visit(address) {
  const page = await browser.newPage();
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => request.url().startsWith("file:") || troubles.push(request.url()));
  await page.goto(address);
  return page;
}

/** @param {string} games @param {string[]} flags */
function show(games, ...flags) {
  const path = `${folder}/${++pages}.html`;
  run(games, "show", "-o", path, ...flags);
  return visit(`file://${path}`);
}

/** @param {string[]} names */
const gamesOf = (names) => names.map((name) => `[White "${name}"]\n[Black "Other"]\n\n1. e4 e5 *\n\n`).join("");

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
  assert.ok(await page.isVisible("#leave"));
  await page.keyboard.press("Escape");
  assert.equal(await page.isVisible("#leave"), false);
  assert.equal(await page.textContent("#status"), "3...\u00a0Сg4");
  await page.click("#moves .move:has-text('Лd1')");
  assert.deepEqual([await page.locator("#board line").count(), await page.locator("#board circle").count()], [3, 2]);
});

test("the search lists games, and a broken one leads to its error", async () => {
  const page = await show(fixture("mistakes.pgn") + fixture("draughts.pdn"));
  assert.match(await page.textContent("#moves .unplayed + .error"), /^Nc5 is illegal/);
  await page.click("#error");
  assert.equal(await page.textContent("#status"), "12.\u00a0O-O-O");

  await page.fill("#search", "legal");
  await page.keyboard.press("Enter");
  assert.match(await page.textContent("main h1"), /^Légal/);
  await page.fill("#search", "international");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowRight");
  assert.equal((await drawn(page, 10)).split("/").slice(5, 7).join("/"), "4M5/1M3M1M1M");
});

test("printing gives this game or the list", async () => {
  const page = await show(gamesOf(["Ash", "Ash", "Birch"]));
  // The browser's own dialogue cannot be driven.
  await page.evaluate(() => {
    window.print = () => ["beforeprint", "afterprint"].forEach((name) => dispatchEvent(new Event(name)));
  });
  await page.fill("#search", "ash");
  const printed = [];
  for (const action of [() => page.click("#print"), () => page.click("#printList"), () => page.evaluate(() => print())]) {
    await action();
    printed.push(await page.locator("#handout article .diagram svg").count());
  }
  assert.deepEqual(printed, [1, 2, 1]);
});

test("the address names the move, and the title and Back follow", async () => {
  const page = await show(gamesOf(["Ash"]) + fixture("lesson.pgn"));
  for (const key of ["ArrowRight", "KeyN", ...Array(6).fill("ArrowRight"), "ArrowDown"]) await page.keyboard.press(key);
  const again = await visit(await page.evaluate(() => location.href));
  assert.deepEqual([await drawn(again), await again.title()], [await drawn(page), await page.title()]);
  assert.match(await page.title(), /Morphy.*3\.\.\.\u00a0exd4/);
  await page.evaluate(() => history.back());
  await page.waitForFunction(() => document.title === "Ash – Other, 1.\u00a0e4");
});

test("a phone shows board, buttons, move and note together, either way up", async () => {
  const page = await show(fixture("lesson.pgn") + fixture("engines.pgn"));
  for (const [width, height] of [[390, 720], [667, 375], [320, 568], [1280, 720]]) {
    await page.setViewportSize({ width, height });
    await page.keyboard.press("Home");
    for (let ply = 0; ply < 33; ply++) {
      await page.keyboard.press("ArrowRight");
      const hidden = await page.evaluate(() => {
        const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
        const isIn = (own, outer) => !own || (own.top >= outer.top - 1 && own.bottom <= outer.bottom + 1 && own.right <= outer.right + 1);
        const screen = { top: 0, bottom: innerHeight, right: innerWidth };
        const outside = ["#board > svg", "#buttons", "#moves"].filter((part) => !isIn(box(part), screen));
        const covered = ["#moves [aria-current]", "#moves [aria-current] + .comment"].filter((part) => !isIn(box(part), box("#moves")));
        return [...outside, ...covered, ...(box("#board > svg").height < 0.45 * innerHeight ? ["a small board"] : [])];
      });
      assert.deepEqual(hidden, [], `${width} by ${height}, ply ${ply + 1}`);
    }
  }
  await page.setViewportSize({ width: 390, height: 720 });
  await page.click("#choose");
  await page.click("#list li:nth-child(2) a");
  assert.deepEqual([await page.isVisible("#list"), await page.isVisible("#board")], [false, true]);
});

test("names match in any order, by initial and across scripts", async () => {
  const page = await show(gamesOf(["Rapport,R", "Li, Chao", "Lindberg, Bengt", "Спасский, Борис", "Rapport, Jovana", "Müller, K"]));
  const queries = { "Richard Rapport": ["1"], Li: ["2"], Lind: ["3"], Spassky: ["4"], "rapport j": ["5"], "Рапорт": ["1", "5"], "muller other": ["6"], Nobody: [] };
  for (const [query, numbers] of Object.entries(queries)) {
    await page.fill("#search", query);
    assert.deepEqual((await page.locator("#list span").allTextContents()).map((text) => text[0]), numbers, query);
  }
});

test("a draughts capture shows its path and the men taken", async () => {
  const page = await show('[GameType "20"]\n[FEN "W:W46:B41,32,33,5"]\n\n1. 46x39 *', "--ply", "1");
  assert.equal(await page.locator("#board .taken use").count(), 3);
  assert.equal(await page.getAttribute("#board .path", "points"), "50,950 250,750 450,550 650,750");
});

test("Tab reaches the board first, and the list is one stop", async () => {
  const page = await show(gamesOf(Array(30).fill("Ash")));
  const stops = [];
  for (let count = 0; count < 10; count++) {
    await page.keyboard.press("Tab");
    stops.push(await page.evaluate(() => document.activeElement.id || document.activeElement.tagName));
  }
  assert.deepEqual([stops[0], stops.at(-1), await page.locator("#list [tabindex='0']").count()], ["start", "A", 1], `${stops}`);
});

test("the index of a site searches all its pages", async () => {
  run(gamesOf([...Array(1200).fill("Ash"), "Birch"]), "show", "-o", `${folder}/site/`);
  const page = await visit(`file://${folder}/site/index.html`);
  await page.fill("#search", "birch");
  await page.click("#list a");
  await page.waitForFunction(() => document.title === "Birch – Other");
  await page.click("nav p a");
  await page.waitForFunction(() => document.title === "Games");
});

test("graphs appear only with data, and a click on one moves there", async () => {
  const page = await show(fixture("engines.pgn") + fixture("lesson.pgn"));
  const { width } = await page.locator("#evaluation svg").boundingBox();
  await page.click("#evaluation svg", { position: { x: 0.75 * width, y: 20 } });
  assert.deepEqual(await page.locator("#status > *").allTextContents(), ["2.\u00a0Nc3", "+0.31", "9.7"]);
  assert.deepEqual(await page.locator("#evaluation .scale span").allTextContents(), ["+4", "0", "-4"]);
  await page.click("#list li:last-child a");
  assert.equal(await page.isVisible("#evaluation"), false);
});

test("text stays text, and a phone needs no scrolling sideways", async () => {
  const markup = `</script><img src=x onerror=alert(1)><!--${"x".repeat(200)}`;
  const page = await show(`[White "${markup}"]\n\n1. e4 {${markup}} *\n\n1. d4 *`);
  await page.setViewportSize({ width: 360, height: 700 });
  assert.deepEqual([await page.textContent(".comment"), await page.locator("img").count()], [markup, 0]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
