// Stylelint's plugin for the tables, and rules for what it does not look at.

import stylelint from "stylelint";
import compat from "stylelint-browser-compat";

import { BROWSERSLIST } from "./floor.js";

// A browser that passes over one of these still shows a page that reads and works.
const NICETIES = ["accent-color", "cursor", "print-color-adjust", "text-underline-offset"];
const NEED_A_FALLBACK = { content: /["']\s*\//, "overflow-wrap": /anywhere/ };
const NEED_A_PREFIX = /^(appearance|backdrop-filter|hyphens|mask.*|text-size-adjust|user-select)$/;

const makesGrid = ({ prop, value }) =>
  prop === "display" ? value.includes("grid") : /^grid-template/.test(prop);

const values = stylelint.createPlugin("floor/values", () => (root, result) => {
  root.walkDecls((node) => {
    const report = (message) =>
      stylelint.utils.report({ ruleName: "floor/values", result, node, message });
    if (/^(grid-)?(row-|column-)?gap$/.test(node.prop) && !node.parent.some(makesGrid)) {
      report("Only a grid can have a gap. Use margins, or declare the grid in this rule.");
    }
    if (NEED_A_FALLBACK[node.prop]?.test(node.value) && node.prev()?.prop !== node.prop) {
      report(`Put an older value of ${node.prop} before this one.`);
    }
    if (NEED_A_PREFIX.test(node.prop) && node.prev()?.prop !== `-webkit-${node.prop}`) {
      report(`Put -webkit-${node.prop} before this.`);
    }
  });
});

const features = NICETIES.map((property) => `properties.${property}`);

export default {
  plugins: [compat, values],
  rules: {
    "plugin/browser-compat": [
      true,
      { browserslist: BROWSERSLIST, allow: { features, partialImplementation: true } },
    ],
    "floor/values": true,
    "max-nesting-depth": 0,
    "selector-disallowed-list": [/:not\([^)]*[\s>+~]/],
    "unit-allowed-list": "% ch deg em fr mm ms px rem s turn vh vmax vmin vw".split(" "),
  },
};
