// Brings a page up to date in place, so that focus, scrolling and half-typed fields survive.

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

export function morph(shown, fresh) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.nodeValue !== fresh.nodeValue) shown.nodeValue = fresh.nodeValue;
  } else if (!shown.isEqualNode(fresh)) {
    morphAttributes(shown, fresh);
    morphChildren(shown, fresh);
  }
}

function morphAttributes(shown, fresh) {
  for (const name of shown.getAttributeNames()) {
    // Whether a <details> is open is the reader's choice.
    if (name !== "open" && !fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

// Nodes are paired by id, or else in order. None is moved, as moving a node takes its focus.
function morphChildren(shown, fresh) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const child of [...shown.children]) {
    if (child.id && !ids.has(child.id)) child.remove();
  }
  let next = shown.firstChild;
  for (const node of wanted) {
    const twin = findTwin(node, next);
    if (!twin) {
      shown.insertBefore(node, next);
      continue;
    }
    while (next !== twin) next = removeAndStep(next);
    morph(twin, node);
    next = twin.nextSibling;
  }
  while (next) next = removeAndStep(next);
}

function findTwin(node, from) {
  let candidate = from;
  while (node.id && candidate && candidate.id !== node.id) candidate = candidate.nextSibling;
  return candidate?.nodeName === node.nodeName && candidate.id === node.id ? candidate : null;
}

function removeAndStep(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
