// The page of standings on paper and on a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { isFirefox, launch, run } from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** @param {string} event @param {number} players @param {number} rounds */
function tournament(event, players, rounds) {
  const games = [];
  for (let round = 1; round <= rounds; round++) {
    const seat = (/** @type {number} */ at) => (at === 0 ? 0 : 1 + ((at + round) % (players - 1)));
    for (let board = 0; board < players / 2; board++) {
      const [white, black] = [board, players - 1 - board].map((at) => `Wolodymyrowych-Abramson, Maximilian ${seat(at)}`);
      const result = ["1-0", "1/2-1/2", "0-1"][(round * board + board) % 3];
      const tags = { Event: event, Round: round, White: white, Black: black, Result: result, WhiteElo: 2400, BlackElo: 2300 };
      games.push(Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`).join("") + `\n${result}\n\n`);
    }
  }
  return games.join("");
}

/** @param {number} width @param {string[]} flags */
async function standings(width, ...flags) {
  const input = tournament("Closed", 6, 5) + tournament("Large", 24, 23) + tournament("Open", 120, 13);
  const words = ["standings", "-f", "html", "--tiebreak", "buchholz-cut1,buchholz,aro", ...flags];
  const page = await browser.newPage({ viewport: { width, height: 720 } });
  await page.setContent(run(input, ...words));
  return page;
}

test("the index leads to each event, and a key explains the cells", async () => {
  const page = await standings(1000);
  const targets = await page.$$eval("nav a", (links) => links.map((link) => document.querySelector(`${link.getAttribute("href")} h2`)?.textContent));
  assert.deepEqual(targets, ["Closed", "Large", "Open"]);
  assert.match(await page.innerText("#event-3 .key"), /12w½ is a draw/);
});

test("every table fits between the margins of A4", { skip: isFirefox && "Firefox cannot be told to lay a page out for paper" }, async () => {
  for (const language of ["en", "ru"]) {
    for (const [millimetres, tables] of [[182, ".card:not(.landscape) table"], [269, ".landscape table"]]) {
      const width = Math.floor((millimetres / 25.4) * 96);
      const page = await standings(width, "--messages", language);
      await page.emulateMedia({ media: "print" });
      const edges = await page.$$eval(tables, (all) => all.map((table) => table.getBoundingClientRect().right));
      assert.ok(edges.every((edge) => edge <= width + 0.5), `${edges} of ${width}`);
      assert.ok(millimetres === 182 || edges.length >= 2);
    }
  }
});

test("on a phone the number and the name stay, and cover no part of a column", async () => {
  const page = await standings(390);
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 390);
  for (const distance of [0, 120, 333, 5000]) {
    const { number, rank, name, cells } = await page.$eval("#event-3 .wide", (wide, distance) => {
      wide.scrollTo(distance, 0);
      const box = (/** @type {string} */ cell) => [...wide.querySelectorAll(`tbody tr:first-child ${cell}`)].map((one) => one.getBoundingClientRect().toJSON());
      return { number: box(":first-child")[0], rank: box(":nth-child(2)")[0], name: box(".player")[0], cells: box(".player ~ td") };
    }, distance);
    assert.ok(number.left >= 0 && number.right <= name.left + 1 && name.right < (distance > 0 ? 200 : 250));
    assert.equal(rank.left > number.right - 2, distance === 0);
    assert.deepEqual(cells.filter((cell) => cell.left < name.right - 2 && cell.right > name.right + 2), [], `at ${distance}`);
    assert.equal(cells[0].left > name.right - 2, distance === 0, `at ${distance}`);
  }
});
