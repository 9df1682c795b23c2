// One page inside another, in an element marked `data-pane`, which scrolls by itself.

/** @type {WeakMap<Element, string>} */
const steered = new WeakMap();

/**
 * To the part that it names, or else to the top of a new scene. The window stays still.
 * @param {HTMLElement} pane @returns {boolean} Whether it had something new to show.
 */
export function steer(pane) {
  const { pane: scene, part, place } = pane.dataset;
  if (steered.get(pane) === `${scene} ${part} ${place}`) return false;
  steered.set(pane, `${scene} ${part} ${place}`);
  pane.scrollTop = 0;
  const wanted = part && pane.querySelectorAll(part)[Number(place)];
  if (!wanted) return true;
  wanted.closest("details")?.setAttribute("open", "");
  const [room, { top, bottom, height }] = [pane.getBoundingClientRect(), wanted.getBoundingClientRect()];
  if (bottom > room.bottom) pane.scrollTop = top - room.top - Math.max(8, (room.height - height) / 2);
  return true;
}
