// A horse's LED, to show beside its number.

import { html } from "../dom.js";

export const light = ({ lights }, horse) =>
  lights?.[horse] && html("i", { class: "led", "aria-hidden": "true", "--led": lights[horse] });
