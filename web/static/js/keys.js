// A key like those of the button box, and the rest that keys take when they come under a finger.

/** @import { Child, Properties } from "./types.js" */
import { button, whenChanged } from "./dom.js";
import { live } from "./redraw.js";

/** @param {Child} label @param {() => unknown} press @param {Properties} properties */
export function key(label, press, properties = {}) {
  const tapped = () => {
    navigator.vibrate?.(12);
    press();
  };
  return button(label, tapped, { ...properties, class: `key ${properties.class ?? ""}` });
}

/** @type {WeakMap<Element, number>} */
const rests = new WeakMap();

// A tap so soon was aimed at what lay there before. The style sheet says which keys of a resting element ignore it.
/** @param {Element} element */
export function rest(element, milliseconds = 1000) {
  element.classList.add("resting");
  clearTimeout(rests.get(element));
  const wake = () => element.classList.remove("resting");
  rests.set(element, setTimeout(wake, milliseconds));
}

/** @param {Element} element @param {() => unknown} read What its keys act on. @param {number} [milliseconds] */
export function restingAtChanges(element, read, milliseconds) {
  let isDrawn = false;
  /** @type {(facts: unknown) => void} */
  const changed = whenChanged(() => isDrawn && rest(element, milliseconds));
  return live(element, () => (changed(read()), (isDrawn = true)));
}
