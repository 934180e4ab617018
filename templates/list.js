/**
 * @typedef {object} Entry
 * @property {number | null} number
 * @property {string} players
 * @property {string} result
 * @property {string} facts
 * @property {boolean} is_valid
 *
 * @typedef {{plain: string, sound: string, isLatin: boolean}} Word
 * @typedef {(own: string, wanted: string) => boolean} Fit
 */

/** @param {string} selector @param {ParentNode} within */
export function find(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/** @param {string} tag @param {string} className @param {(string | Node)[]} children */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** What makes a word plain, and what gives its sound. @type {[from: string, to: string][][]} */
const [letters, sounds] = JSON.parse(find("#name-rules").textContent ?? "");
/** @type {Map<string, Word>} */
const knownWords = new Map();

/** @param {string} text */
function wordsOf(text) {
  const words = text.normalize("NFD").replace(/[\p{M}']/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => {
    if (!knownWords.has(word)) {
      const plain = letters.reduce((all, [from, to]) => all.replaceAll(from, to), word);
      const sound = sounds.reduce((all, [from, to]) => all.replaceAll(from, to), plain.replace(/off$/, "ov"));
      knownWords.set(word, { plain, sound: sound.replace(/(\D)\1+/g, "$1"), isLatin: !/\p{sc=Cyrillic}/u.test(word) });
    }
    return /** @type {Word} */ (knownWords.get(word));
  });
}

/** Whole words first, so that Li finds no Lindberg while there is a Li. @type {Fit[]} */
const fits = [(own, wanted) => own === wanted, (own, wanted) => own.startsWith(wanted), (own, wanted) => own.includes(wanted)];

/** A given name and its initial stand for each other, beside the surname. @param {Word[][]} fields @param {Word[]} query @param {Fit} fit */
function matches([white, black, facts], query, fit) {
  /** @param {Word} own @param {Word} wanted @param {Fit} test */
  const agree = (own, wanted, test) => (own.isLatin === wanted.isLatin ? test(own.plain, wanted.plain) : test(own.sound, wanted.sound));
  /** @param {Word} own */
  const isNamed = (own) => own.plain.length > 1 && query.some((wanted) => wanted.plain.length > 1 && agree(own, wanted, fit));
  /** @type {Fit} */
  const isInitial = (own, wanted) => (own.length < 3 && wanted.startsWith(own)) || (wanted.length === 1 && own.startsWith(wanted));
  return query.every(
    (wanted) =>
      [white, black, facts].some((field) => field.some((own) => agree(own, wanted, fit))) ||
      [white, black].some((name) => name.some(isNamed) && name.some((own) => !isNamed(own) && agree(own, wanted, isInitial))),
  );
}

/** The games that the search finds. Only so many are drawn as have been scrolled to. */
export class GameList {
  search = /** @type {HTMLInputElement} */ (find("#search"));
  box = find("#list");
  /** @type {Word[][][] | undefined} */
  fields;
  /** @type {number[]} */
  listed = [];
  current = -1;

  /** @param {Entry[]} entries @param {(game: number) => string} linkTo */
  constructor(entries, linkTo) {
    this.entries = entries;
    this.linkTo = linkTo;
    this.search.addEventListener("input", () => this.filter());
    this.search.addEventListener("keydown", ({ key }) => key === "Enter" && this.box.querySelector("a")?.click());
    this.box.addEventListener("scroll", () => this.box.scrollHeight - this.box.scrollTop < 3000 && this.draw(this.box.children.length));
    // The list is one stop for Tab, and the arrows move within it.
    this.box.addEventListener("keydown", (event) => {
      const item = /** @type {HTMLElement} */ (event.target).closest("li");
      if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
      event.preventDefault();
      event.stopPropagation();
      (event.key === "ArrowUp" ? item?.previousElementSibling : item?.nextElementSibling)?.querySelector("a")?.focus();
    });
    this.filter();
  }

  filter() {
    const query = wordsOf(this.search.value);
    this.listed = this.entries.map((_, game) => game);
    if (query.length > 0) {
      const fields = (this.fields ??= this.entries.map(({ players, facts }) => {
        const [white, ...black] = players.replace(/ \(\d+\)/g, "").split(" – ");
        return [white, black.join(" "), facts].map(wordsOf);
      }));
      const found = (/** @type {Fit} */ fit) => this.listed.filter((game) => matches(fields[game], query, fit));
      this.listed = fits.reduce((all, fit) => (all.length > 0 ? all : found(fit)), /** @type {number[]} */ ([]));
    }
    find("#count").textContent = (query.length > 0 ? `${this.listed.length} / ` : "") + this.entries.length;
    this.box.replaceChildren();
    this.draw(0);
    this.mark(this.current);
  }

  /** Draws the list up to a place, and somewhat beyond. @param {number} place */
  draw(place) {
    for (const game of this.listed.slice(this.box.children.length, place + 200)) {
      const own = this.entries[game];
      const name = element("span", own.is_valid ? "" : "invalid", own.number ? `${own.number}. ` : "", own.players);
      const link = element("a", "", name, element("small", "soft", `${own.result} ${own.facts}`));
      Object.assign(link, { href: this.linkTo(game), tabIndex: -1 }).dataset.game = String(game);
      this.box.append(element("li", "", link));
    }
  }

  /** Returns the game's link, if it is listed. @param {number} game */
  mark(game) {
    this.current = game;
    this.draw(this.listed.indexOf(game));
    const [old, link] = [find("[tabindex='0']", this.box), find(`[data-game="${game}"]`, this.box)];
    old?.removeAttribute("aria-current");
    old?.setAttribute("tabindex", "-1");
    link?.setAttribute("aria-current", "true");
    (link ?? find("a", this.box))?.setAttribute("tabindex", "0");
    return link;
  }
}
