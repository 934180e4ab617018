import { GameList, find } from "./list.js";

/** @type {(import("./list.js").Entry & {link: string})[]} */
const entries = JSON.parse(find("#games").textContent ?? "");
const list = new GameList(entries, (game) => entries[game].link);
// After Back, the browser puts the search back into its box.
addEventListener("pageshow", () => list.search.value && list.filter());
