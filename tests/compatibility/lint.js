// Holds every script and stylesheet that the pages load to the browsers in floor.js.

import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";

import { Linter } from "eslint";
import stylelint from "stylelint";

import scripts from "./scripts.js";
import styles from "./styles.js";
import TOO_NEW from "./too-new.js";

const FOLDERS = ["tournament/web/static", "tournament/render/templates/styles"];
const FOR_PRINTING = ["paper.css", "certificates.css"];

const LINTERS = {
  ".js": (code) => new Linter().verify(code, scripts).map(({ line, message }) => [line, message]),
  async ".css"(code) {
    const { results } = await stylelint.lint({ code, config: styles });
    return results[0].warnings.map(({ line, text }) => [line, text]);
  },
};

function fail(finding) {
  console.error(finding);
  process.exitCode = 1;
}

for (const [kind, samples] of Object.entries(TOO_NEW)) {
  for (const sample of samples) {
    if (!(await LINTERS[kind](sample)).length) fail(`The linter lets this pass: ${sample}`);
  }
}

process.chdir(join(import.meta.dirname, "../.."));
for (const folder of FOLDERS) {
  for (const name of readdirSync(folder, { recursive: true })) {
    const [lint, file] = [LINTERS[extname(name)], join(folder, name)];
    if (!lint || FOR_PRINTING.includes(name)) continue;
    const findings = await lint(readFileSync(file, "utf8"));
    for (const [line, text] of findings) fail(`${file}:${line}: ${text}`);
  }
}
