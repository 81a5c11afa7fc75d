/** Finds what the oldest browsers lack in scripts, styles and templates. */

import { readFileSync } from "node:fs";
import { usesInMarkup } from "./markup.mjs";
import { usesInScripts } from "./scripts.mjs";
import { usesInStyles } from "./styles.mjs";
import { browsersWithout } from "./support.mjs";

/** @typedef {{file: string, line: number, feature: string, browsers: string[]}} Fault */

/** @type {(files: string[]) => Fault[]} */
export function faultsIn(files) {
  const scripts = usesInScripts(files.filter((file) => file.endsWith(".js")));
  return files.flatMap((file) => {
    const read = file.endsWith(".css") ? usesInStyles : usesInMarkup;
    return (scripts.get(file) ?? read(readFileSync(file, "utf-8")))
      .map((use) => ({
        file,
        line: use.line,
        feature: use.feature,
        browsers: browsersWithout(use),
      }))
      .filter(({ browsers }) => browsers.length);
  });
}
