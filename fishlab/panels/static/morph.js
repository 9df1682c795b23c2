// Bring a live element in line with new HTML, keeping the nodes that are the same, so that
// scrolling, charts and running animations are not disturbed.

function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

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
  while (live.childNodes.length > targets.length) live.lastChild.remove();
}

// A changed data-key makes a new element, which restarts its entrance animation.
function identity(node) {
  return `${node.nodeName} ${node.dataset?.key} ${node.dataset?.chart}`;
}

/** @param {Node} node @returns {string | undefined} */
function keyOf(node) {
  return node.dataset?.key;
}

/** @param {ParentNode} parent @returns {Set<string>} */
function keysIn(parent) {
  return new Set([...parent.children].map(keyOf).filter(Boolean));
}

/** @param {Node} live @param {Node} wanted */
function morphNode(live, wanted) {
  if (live.nodeType === Node.ELEMENT_NODE) morphElement(live, wanted);
  else if (live.data !== wanted.data) live.data = wanted.data;
}

function morphElement(live, wanted) {
  if (live.dataset.chart || live.isEqualNode(wanted)) return;
  for (const { name } of [...live.attributes]) {
    // Whether a dialog or a fold is open is the browser's business.
    if (!wanted.hasAttribute(name) && name !== "open") live.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  }
  morphChildren(live, wanted);
}
