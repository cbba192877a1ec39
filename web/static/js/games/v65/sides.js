// A step that has more than a small phone can show has two sides, and a key in its heading that turns it over.

/** @import { Child } from "../../types.js" */
import { button, html } from "../../dom.js";
import { liveText, redraw, shownWhile } from "../../redraw.js";
import { markActed } from "../../taps.js";

/** @typedef {[name: string, content: Child]} Side */

/**
 * Until its user turns it, the back is shown while `backIsLikely`.
 * @param {Side} front @param {Side} back @param {() => unknown} backIsLikely
 */
export function twoSides(front, back, backIsLikely = () => false) {
  /** @type {boolean | undefined} */
  let chosen;
  const showsBack = () => chosen ?? Boolean(backIsLikely());
  /** @param {boolean} [toTheBack] Left out, the likely side is shown again. */
  function turn(toTheBack) {
    chosen = toTheBack;
    redraw();
  }
  function turnOver() {
    markActed({ sent: false });
    turn(!showsBack());
  }
  return {
    content: [
      shownWhile(html("div", { class: "stack tight" }, front[1]), () => !showsBack()),
      shownWhile(html("div", { class: "stack tight" }, back[1]), showsBack),
    ],
    turnKey: liveText(button("", turnOver, { class: "turn-over" }), () => (showsBack() ? front : back)[0]),
    showsBack,
    turn,
    turnOver,
  };
}
