import { GameList, element, find } from "./list.js";

/**
 * @typedef {object} Position
 * @property {number} parent
 * @property {string} label
 * @property {[cell: number, piece: string][]} changes
 * @property {number[]} ends
 * @property {number[]} [path]
 * @property {[cell: number, piece: string][]} [taken]
 * @property {[colour: string, from: number, to: number][]} [marks]
 * @property {string} [hand]
 * @property {[words: string, share: number]} [eval]
 * @property {string} [judgement]
 * @property {[isWhite: boolean, milliseconds: number]} [clock]
 *
 * @typedef {object} Sheet
 * @property {number | null} number
 * @property {string} players
 * @property {string} result
 * @property {string} facts
 * @property {boolean} is_valid
 * @property {Position[]} nodes
 * @property {number[]} main_line
 * @property {[part: string, text: string, node: number][]} flow
 *
 * @typedef {[sheet: Sheet, face: number | null]} Game
 */

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/** @type {Game[]} */
const games = JSON.parse(find("#games").textContent ?? "");
const emptyBoards = document.querySelectorAll("template");
const list = new GameList(games.map(([own]) => own), (game) => `#game=${game + 1}`);
const settings = find("main").dataset;
const shown = { game: -1, node: 0, printsList: false, isFlipped: settings.flipped === "true" };
const sheet = () => games[shown.game][0];

/** The positions from the start to `node`. @param {Sheet} own @param {number} node */
function pathTo({ nodes }, node) {
  const path = [nodes[node]];
  for (let at = node; at > 0; at = nodes[at].parent) path.push(nodes[nodes[at].parent]);
  return path.reverse();
}

/** @param {Game} game @param {number} node @returns {Element[]} */
function board([own, face], node) {
  if (face === null) return [];
  const empty = emptyBoards[2 * face + Number(shown.isFlipped)].content;
  const svg = find("svg", document.importNode(empty, true));
  const [width, cells] = [Number(svg.dataset.width), Number(svg.dataset.cells)];
  /** @param {number} cell */
  const corner = (cell) => {
    const place = shown.isFlipped ? cells - 1 - cell : cell;
    return { x: 100 * (place % width), y: 100 * Math.floor(place / width) };
  };
  const { label, ends, path = [], taken = [], marks = [], hand = "" } = own.nodes[node];
  svg.setAttribute("aria-label", label || own.players);
  find(".ends", svg).append(...ends.map((cell) => shape("rect", { ...corner(cell), width: 100, height: 100 })));
  find(".taken", svg).append(...taken.map(([cell, piece]) => shape("use", { href: `#piece-${piece}`, ...corner(cell) })));
  find(".path", svg).setAttribute("points", path.map(corner).map(({ x, y }) => `${x + 50},${y + 50}`).join(" "));
  for (const [cell, piece] of new Map(pathTo(own, node).flatMap((position) => position.changes))) {
    if (piece !== ".") find(".pieces", svg).append(shape("use", { href: `#piece-${piece}`, ...corner(cell) }));
  }
  for (const [colour, from, to] of marks) {
    const [[x1, y1], [x2, y2]] = [from, to].map(corner).map(({ x, y }) => [x + 50, y + 50]);
    const mark = from === to ? shape("circle", { cx: x1, cy: y1, r: 45, "stroke-width": 7 }) : shape("line", { x1, y1, x2, y2 });
    mark.classList.add(`mark-${colour}`);
    find(".marks", svg).append(mark);
  }
  const held = [...hand].map((piece) => {
    const icon = shape("svg", { viewBox: "0 0 100 100" });
    icon.append(shape("use", { href: `#piece-${piece}` }));
    return icon;
  });
  return [svg, element("div", "hand", ...held)];
}

/** @param {Sheet} own */
function heading(own) {
  return [element("h1", "", own.players, element("span", "", own.result)), element("p", "soft", own.facts)];
}

/** @param {Game} game @param {HTMLElement} root @param {boolean} hasDiagrams */
function fillMoves(game, root, hasDiagrams) {
  let line = root;
  root.replaceChildren();
  for (const [part, text, node] of game[0].flow) {
    if (part === "open" || part === "quoted") {
      line.append(" ");
      line = line.appendChild(element("span", `variation ${part}`));
    } else if (part === "close") {
      line = line.parentElement ?? root;
    } else if (part !== "diagram") {
      const item = element("span", part, text);
      if (part === "move" || part === "error") item.dataset.node = String(node);
      line.append(line.firstChild ? " " : "", item);
    } else if (hasDiagrams) {
      line.append(element("span", "diagram", ...board(game, node)));
    }
  }
  return root;
}

/**
 * @param {string} selector
 * @param {Record<string, string>} paths By class; none hides the graph.
 * @param {[height: number, words: string][]} scale From -1 to 1.
 */
function fillGraph(selector, paths, scale) {
  const marks = scale.map(([height, words]) => {
    const mark = element("span", "", words);
    mark.style.top = `${50 - 47.6 * height}%`;
    return mark;
  });
  find(`${selector} .scale`).replaceChildren(...marks);
  const { nodes, main_line: line } = sheet();
  const numbers = [0, 0.5, 1].map((share) => nodes[line[Math.max(1, Math.round(share * (line.length - 1)))]]?.label.split(".")[0] ?? "");
  find(`${selector} .ends`).replaceChildren(...numbers.map((number) => element("span", "", number)));
  const svg = find(`${selector} svg`);
  find(selector).hidden = Object.values(paths).every((path) => !path);
  svg.setAttribute("viewBox", `0 -1.05 ${Math.max(1, sheet().main_line.length - 1)} 2.1`);
  svg.replaceChildren(...Object.entries({ ...paths, cursor: "" }).map(([name, d]) => shape("path", { class: name, d })));
}

function fillGraphs() {
  const line = sheet().main_line.map((node) => sheet().nodes[node]);
  const scores = line.flatMap((position, ply) => (position.eval ? [[ply, -position.eval[1]]] : []));
  const area = `M${scores[0]?.[0]} 2L${scores.join(" ")}V2z`;
  /** @param {string} kind */
  const dots = (kind) => line.map((own, ply) => (own.judgement === kind ? `M${ply} ${-(own.eval?.[1] ?? 0)}h0` : "")).join("");
  const errors = Object.fromEntries(["inaccuracy", "mistake", "blunder"].map((kind) => [kind, dots(kind)]));
  const pawns = [4, 0, -4].map((own) => /** @type {[number, string]} */ ([Math.tanh(own / 4), own > 0 ? `+${own}` : String(own)]));
  const level = pawns.map(([height]) => `M0 ${height}H${line.length}`).join("");
  fillGraph("#evaluation", scores.length > 1 ? { area, level, ...errors } : {}, pawns);

  const most = line.reduce((longest, { clock }) => Math.max(longest, clock?.[1] ?? 0), 1);
  const [white, black] = [true, false].map((isWhite) => {
    const times = line.flatMap(({ clock }, ply) => (clock?.[0] === isWhite ? [[ply, 1 - (2 * clock[1]) / most]] : []));
    return times.length > 1 ? `M${times.join(" ")}` : "";
  });
  fillGraph("#clocks", { white, black }, [0.8, 0, -0.8].map((height) => [height, time((most * (height + 1)) / 2)]));
}

/** @param {number} milliseconds */
function time(milliseconds) {
  if (milliseconds < 20_000) return (milliseconds / 1000).toFixed(1);
  const seconds = Math.floor(milliseconds / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":").replace(/^(00:)?0?/, "");
}

/** Scrolls only its own box, until the item and its note are in sight. @param {HTMLElement} box @param {HTMLElement | null} item */
function bringIntoView(box, item) {
  if (!item) return box.scrollTo(0, 0);
  const note = item.nextElementSibling?.matches(".comment, .error") ? item.nextElementSibling : item;
  const top = item.getBoundingClientRect().top - box.getBoundingClientRect().top;
  const height = note.getBoundingClientRect().bottom - item.getBoundingClientRect().top;
  if (top < 0 || top + height > box.clientHeight) box.scrollTop += top - Math.max(4, (box.clientHeight - height) / 3);
}

function keepAddress() {
  try {
    history.replaceState(null, "", `#game=${shown.game + 1}&position=${shown.node}`);
  } catch {
    // Browsers refuse this for a while when a key is held down.
    setTimeout(keepAddress, 1000);
  }
}

/** @param {number | undefined} node */
function go(node) {
  if (node === undefined || !sheet().nodes[node]) return;
  shown.node = node;
  const { label, eval: score, clock } = sheet().nodes[node];
  const ply = sheet().main_line.indexOf(node);
  find("#board").replaceChildren(...board(games[shown.game], node));
  const figures = [score?.[0], clock && time(clock[1])].flatMap((text) => (text ? [element("span", "soft", text)] : []));
  find("#status").replaceChildren(element("b", "", label), ...figures);
  find("#leave").hidden = ply >= 0;
  document.querySelectorAll(".cursor").forEach((cursor) => cursor.setAttribute("d", ply < 0 ? "" : `M${ply} -2V2`));
  const move = find(`#moves .move[data-node="${node}"]`);
  find("#moves [aria-current]")?.removeAttribute("aria-current");
  move?.setAttribute("aria-current", "true");
  bringIntoView(find("#moves"), move);
  document.title = [sheet().players, label].filter(Boolean).join(", ");
  keepAddress();
}

/** Shows what the address names. */
function route() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [named, node] = [Number(address.get("game")) - 1, Number(address.get("position") ?? NaN)];
  const game = games[named] ? named : 0;
  find("#choose").ariaExpanded = "false";
  if (game !== shown.game) {
    shown.game = game;
    find("#heading").replaceChildren(...heading(sheet()));
    fillMoves(games[game], find("#moves"), false);
    find("#error").hidden = !find("#moves .error");
    find("#notes").scrollTo(0, 0);
    fillGraphs();
    bringIntoView(list.box, list.mark(game));
  }
  go(sheet().nodes[node] ? node : (sheet().main_line[Number(settings.ply)] ?? sheet().main_line.at(-1)));
}

/** Each game is a step for the Back button. @param {number | undefined} game */
function open(game) {
  if (game === undefined) return;
  history.pushState(null, "", list.linkTo(game));
  route();
}

/** To the move of the game that the variation replaces. */
function leave() {
  const { nodes, main_line: line } = sheet();
  let node = shown.node;
  while (!line.includes(node)) node = nodes[node].parent;
  if (node !== shown.node) go(line[line.indexOf(node) + 1] ?? node);
}

/** @param {boolean} printsList */
function printOut(printsList) {
  shown.printsList = printsList;
  print();
}

/** The move of the line itself comes first. @param {number} parent */
function children(parent) {
  return sheet().nodes.flatMap((position, node) => (node > 0 && position.parent === parent ? [node] : []));
}

/** @param {number} step */
function goBeside(step) {
  const others = shown.node > 0 ? children(sheet().nodes[shown.node].parent) : [];
  go(others.at((others.indexOf(shown.node) + step) % others.length));
}

const buttons = {
  leave,
  error: () => {
    go(Number(find("#moves .error").dataset.node));
    bringIntoView(find("#moves"), find("#moves .unplayed:has(+ .error), #moves .error"));
  },
  choose: () => {
    find("#choose").ariaExpanded = String(find("#choose").ariaExpanded !== "true");
    bringIntoView(list.box, list.mark(shown.game));
  },
  print: () => printOut(false),
  printList: () => printOut(true),
  start: () => go(0),
  back: () => go(sheet().nodes[shown.node].parent),
  forward: () => go(children(shown.node)[0]),
  end: () => go(sheet().main_line.at(-1)),
  flip: () => {
    shown.isFlipped = !shown.isFlipped;
    go(shown.node);
  },
};

/** By a key's place, so that they work in any keyboard layout. @type {Record<string, () => void>} */
const keys = {
  Home: buttons.start,
  ArrowLeft: buttons.back,
  ArrowRight: buttons.forward,
  End: buttons.end,
  ArrowUp: () => goBeside(-1),
  ArrowDown: () => goBeside(1),
  KeyF: buttons.flip,
  Escape: leave,
  KeyP: () => open(list.listed.findLast((game) => game < shown.game)),
  KeyN: () => open(list.listed.find((game) => game > shown.game)),
  Slash: () => {
    find("#choose").ariaExpanded = "true";
    list.search.focus();
  },
};

const countList = () => (find("#printList output").textContent = String(list.listed.length));
for (const [name, action] of Object.entries(buttons)) find(`#${name}`).addEventListener("click", action);
list.search.addEventListener("input", countList);
list.box.addEventListener("click", (event) => {
  const link = /** @type {HTMLElement} */ (event.target).closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  open(Number(link.dataset.game));
  find("#moves").focus();
});
addEventListener("hashchange", route);
addEventListener("resize", () => bringIntoView(find("#moves"), find("#moves [aria-current]")));
addEventListener("keydown", (event) => {
  if (event.target !== list.search && keys[event.code] && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    keys[event.code]();
  }
});
find("#moves").addEventListener("click", ({ target }) => go(Number(/** @type {HTMLElement} */ (target).dataset.node)));
for (const graph of [find("#evaluation svg"), find("#clocks svg")]) {
  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    go(sheet().main_line[Math.round(((clientX - left) / width) * (sheet().main_line.length - 1))]);
  });
}
addEventListener("beforeprint", () => {
  const articles = (shown.printsList ? list.listed : [shown.game]).map((game) => {
    const moves = fillMoves(games[game], element("div", "flow"), true);
    return element("article", "", element("header", "", ...heading(games[game][0])), moves);
  });
  find("#handout").replaceChildren(...articles);
});

addEventListener("afterprint", () => (shown.printsList = false));

countList();
route();
