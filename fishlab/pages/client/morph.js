// Bring a live element in line with new HTML, keeping the nodes that are the same, so that
// scrolling, charts and running animations are not disturbed.

/** @param {Element} element @param {string} html */
export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

/** @param {Element} live @param {ParentNode} wanted */
function morphChildren(live, wanted) {
  const targets = [...wanted.childNodes];
  const [liveKeys, wantedKeys] = [live, wanted].map(keysIn);
  targets.forEach((target, index) => {
    let node = live.childNodes[index];
    // A keyed element is left where it is while others come and go, or it would lose the caret.
    while (node && liveKeys.has(keyOf(target)) && !wantedKeys.has(keyOf(node))) {
      node.remove();
      node = live.childNodes[index];
    }
    if (!node) live.append(target);
    else if (identity(node) === identity(target)) morphNode(node, target);
    else if (wantedKeys.has(keyOf(node))) node.before(target);
    else node.replaceWith(target);
    wantedKeys.delete(keyOf(target));
  });
  while (live.childNodes.length > targets.length) live.lastChild?.remove();
}

/** A changed data-key makes a new element, which restarts its entrance animation. @param {Node} node */
function identity(node) {
  return `${node.nodeName} ${keyOf(node)} ${dataOf(node)?.chart}`;
}

/** @param {Node} node */
function keyOf(node) {
  return dataOf(node)?.key;
}

/** @param {Node} node @returns {DOMStringMap | undefined} */
function dataOf(node) {
  return /** @type {HTMLElement} */ (node).dataset;
}

/** @param {ParentNode} parent */
function keysIn(parent) {
  return new Set([...parent.children].map(keyOf).filter(Boolean));
}

/** @param {Node} live @param {Node} wanted */
function morphNode(live, wanted) {
  if (live instanceof Element) morphElement(live, /** @type {Element} */ (wanted));
  else if (live.nodeValue !== wanted.nodeValue) live.nodeValue = wanted.nodeValue;
}

/** @param {Element} live @param {Element} wanted */
function morphElement(live, wanted) {
  if (dataOf(live)?.chart || live.isEqualNode(wanted)) return;
  for (const { name } of [...live.attributes]) {
    // Whether a dialog or a fold is open is the browser's business.
    if (!wanted.hasAttribute(name) && name !== "open") live.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  }
  morphChildren(live, wanted);
}
