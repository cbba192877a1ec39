// A key like those of the button box.

/** @import { Child, Properties } from "./types.js" */
import { button } from "./dom.js";

/** @param {Child} label @param {() => unknown} press @param {Properties} properties */
export function key(label, press, properties = {}) {
  const tapped = () => {
    navigator.vibrate?.(12);
    press();
  };
  return button(label, tapped, { ...properties, class: `key ${properties.class ?? ""}` });
}
