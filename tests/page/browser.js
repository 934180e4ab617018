// Debian's Chromium or, with BROWSER=firefox, its Firefox. It must be on the PATH.

import { execSync, spawnSync } from "node:child_process";

import { chromium, firefox } from "playwright-core";

export const isFirefox = process.env.BROWSER === "firefox";

/** @param {string} program */
const path = (program) => execSync(`command -v ${program}`).toString().trim();

export const launch = () =>
  isFirefox ? firefox.launch({ channel: "moz-firefox", executablePath: path("firefox-esr") }) : chromium.launch({ executablePath: path("chromium") });

/** What the real binary writes. @param {string} input @param {string[]} words */
export const run = (input, ...words) =>
  spawnSync(process.env.SCORESHEET ?? "target/debug/scoresheet", words, { input, encoding: "utf8", env: {}, maxBuffer: 1 << 26 }).stdout;
