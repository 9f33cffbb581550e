// Runs `tsc --checkJs`, and reports what it finds outside the old scripts that biome.json lists.
// tsc cannot leave those out by itself, since it checks every file that a checked file imports.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const { files } = JSON.parse(readFileSync("biome.json", "utf8"));
const old = files.includes.filter((path) => path.startsWith("!")).map((path) => path.slice(1));

const tsc = spawnSync("node_modules/.bin/tsc", ["--checkJs", "--pretty", "false"], {
  encoding: "utf8",
});
if (tsc.status !== 0 && !tsc.stdout) throw tsc.error ?? new Error(tsc.stderr);

// An error's further lines are indented.
const errors = tsc.stdout.split(/\n(?! )/).filter(Boolean);
const reported = errors.filter((error) => !old.some((path) => error.startsWith(`${path}(`)));
for (const error of reported) console.error(error);
process.exitCode = reported.length ? 1 : 0;
