// A throw as the camera has read it.

import { html } from "../dom.js";
import { troubles } from "../question.js";

/** @param {SetUp.SeenThrow} thrown */
export function throwText({ faces, doubt }) {
  const total = faces.reduce((sum, face) => sum + face, 0);
  return doubt ? troubles()[doubt] : [`${faces.join(" + ")} = `, html("b", {}, total)];
}
