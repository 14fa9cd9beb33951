// ESLint's own rules, fed from the tables.

import { isTooNew, tables, within } from "./floor.js";

const message = "The oldest browsers lack it.";

const isSpecifiedAsStatic = (member, owner, name) =>
  `${member.__compat.spec_url}`.toLowerCase().endsWith(`#sec-${owner}.${name}`.toLowerCase());

const interfaces = [...within(tables.api), ...within(tables.javascript.builtins)];
const members = interfaces.flatMap(([owner, entry]) =>
  within(entry).map(([name, member]) => ({
    owner,
    name: name.replace(/_static$/, ""),
    isStatic: name.endsWith("_static") || isSpecifiedAsStatic(member, owner, name),
    tooNew: isTooNew(member),
  })),
);

// A script has no types, so a member is known by its name among the things that a page handles.
const HANDLED = new RegExp(
  "^(Node|NodeList|Element|Document|DocumentFragment|DOMTokenList|EventTarget|Event|Window" +
    "|HTML(|Anchor|Button|Details|Dialog|Form|Input|Select|Template)Element|(Keyboard|Submit)Event" +
    "|Abort(Controller|Signal)|Blob|Crypto|FormData|Headers|Navigator|Response|URL|URLSearchParams" +
    "|Array|Map|Promise|RegExp|Set|String|WeakMap)$",
);
const handled = members.filter(({ owner, isStatic }) => HANDLED.test(owner) && !isStatic);
const oldNames = new Set(handled.filter(({ tooNew }) => !tooNew).map(({ name }) => name));
const newNames = new Set(handled.map(({ name }) => name).filter((name) => !oldNames.has(name)));
newNames.delete("moveBefore"); // Idiomorph uses it only where it finds it.

const newStatics = members.filter(({ isStatic, tooNew }) => isStatic && tooNew);
const globals = [...interfaces, ...within(tables.api.Window)];
const newGlobals = globals.filter(([, each]) => isTooNew(each));

export default {
  // Safari 13.0 has all of this edition's syntax but looking behind, and no `?.` or `??`.
  languageOptions: { ecmaVersion: 2019 },
  rules: {
    "no-restricted-syntax": [
      "error",
      { selector: String.raw`Literal[regex.pattern=/\(\?<[=!]/]`, message },
    ],
    "no-restricted-globals": ["error", ...new Set(newGlobals.map(([name]) => name))],
    "no-restricted-properties": [
      "error",
      ...[...newNames].map((property) => ({ property, message })),
      ...newStatics.map(({ owner, name }) => ({ object: owner, property: name, message })),
    ],
  },
};
