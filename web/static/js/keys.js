// A key like those of the button box.

import { button } from "./dom.js";

export function key(label, press, properties = {}) {
  const tapped = () => {
    navigator.vibrate?.(12);
    press();
  };
  return button(label, tapped, { ...properties, class: `key ${properties.class ?? ""}` });
}
