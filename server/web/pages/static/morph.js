/**
 * Makes an element's children like another's. One with a data-key lives on
 * wherever it has gone to, so that it can be seen to move and keeps the focus.
 * @param {Element} element
 * @param {Element} model
 */
export function morph(element, model) {
  if (model.childElementCount === 0) {
    if (element.childElementCount > 0 || element.textContent !== model.textContent) element.textContent = model.textContent;
    return;
  }
  const old = new Map([...element.children].map((child, i) => [identify(child, i), child]));
  const children = [...model.children].map((wanted, i) => {
    const key = identify(wanted, i);
    const kept = old.get(key);
    if (!kept) return wanted;
    old.delete(key);
    copyAttributes(kept, wanted);
    morph(kept, wanted);
    return kept;
  });
  for (const gone of old.values()) gone.remove();
  // The order of racers does not show, and moving one would cut its run short.
  const ordered = !(element instanceof SVGElement);
  children.forEach((child, i) => {
    const there = element.children[i] ?? null;
    if (child.parentNode !== element || (ordered && there !== child)) element.insertBefore(child, there);
  });
}

/**
 * @param {Element} element
 * @param {number} position
 */
function identify(element, position) {
  return element.getAttribute("data-key") ?? `${element.tagName} ${position}`;
}

/**
 * Leaves the style alone, which only scripts set.
 * @param {Element} element
 * @param {Element} model
 */
function copyAttributes(element, model) {
  for (const name of element.getAttributeNames()) {
    if (name !== "style" && !model.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}
