// The flattened photo, whole or close up, with each token ringed in its player's colour.

/** @import { Child } from "../../../types.js" */
/** @import { Reviewed, State } from "../types.js" */
import { svg } from "../../../dom.js";
import { _ } from "../../../words.js";

/** @typedef {[left: number, top: number, right: number, bottom: number]} Box */
/** @typedef {[bet: string, square: number]} Spot */

const [WIDTH, HEIGHT] = [1000, 1500];
const RING = 40;
const NEARBY = 70;

/** @param {State} state @param {string | undefined} name */
export const colourOf = ({ players }, name) => players.find((player) => player.name === name)?.colour ?? "";

/** @param {readonly Box[]} boxes @returns {Box} */
export function around(boxes) {
  /** @param {number} side */
  const all = (side) => boxes.map((box) => box[side]);
  return [Math.min(...all(0)), Math.min(...all(1)), Math.max(...all(2)), Math.max(...all(3))];
}

/** @param {Reviewed} shown @param {Spot} spot @returns {Box} */
export const boxOf = ({ places }, [bet, square]) =>
  places.find(({ spot }) => spot[0] === bet && spot[1] === square)?.box ?? [0, 0, WIDTH, HEIGHT];

/** @param {Box} box */
const middle = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];

/** @param {Reviewed} shown @param {ReadySetBet.Ring} ring @returns {Box} */
export function ringBox(shown, { at, spot }) {
  const [x, y] = at ?? middle(boxOf(shown, spot));
  return [x - RING, y - RING, x + RING, y + RING];
}

/** @param {Box} box @param {string} look */
export const frame = ([left, top, right, bottom], look) =>
  svg("rect", { class: look, x: left, y: top, width: right - left, height: bottom - top, rx: 8 });

/** @param {State} state @param {Reviewed} shown @param {ReadySetBet.Ring} ring */
export function drawRing(state, shown, ring) {
  const [{ token, fate, marked }, [x, y]] = [ring, middle(ringBox(shown, ring))];
  const look = { class: "ring", "data-fate": fate, transform: `translate(${x} ${y})` };
  const circles = [svg("circle", { class: "halo", r: RING }), svg("circle", { r: RING })];
  if (fate === "asked" || fate === "dropped" || !token) return svg("g", look, circles);
  const badge = svg(
    "g",
    { class: "badge", transform: ring.at ? "translate(30 -30)" : "translate(-30 30)" },
    svg("circle", { r: 29 }),
    svg("text", { y: 16 }, token.value, marked && "★"),
  );
  return svg("g", { ...look, "data-player": colourOf(state, token.player) }, circles, badge);
}

/** @param {Reviewed} shown @param {Box} view @param {string} label @param {Child} over */
const photo = (shown, [left, top, right, bottom], label, over) =>
  svg(
    "svg",
    { class: "flat", viewBox: `${left} ${top} ${right - left} ${bottom - top}`, role: "img", "aria-label": label },
    svg("image", {
      href: `/page/photos/${shown.id}/flat.jpg?photos=${shown.photos}`,
      width: WIDTH,
      height: HEIGHT,
      preserveAspectRatio: "none",
    }),
    over,
  );

/** The picture goes on round that box as far as there is room. @param {Reviewed} shown @param {Box} box @param {Child[]} over */
export function closeUp(shown, [left, top, right, bottom], ...over) {
  const margin = 55;
  return photo(shown, [left - margin, top - margin, right + margin, bottom + margin], _("Close-up"), over);
}

/**
 * A tap goes to the nearest token or, if none is near, to the square.
 * @param {State} state @param {Reviewed} shown @param {ReadySetBet.Review} review
 * @param {(ring: ReadySetBet.Ring | undefined, spot: Spot) => void} onTap
 */
export function wholeBoard(state, shown, { rings, unseen }, onTap) {
  const element = photo(shown, [0, 0, WIDTH, HEIGHT], _("The betting board"), [
    shown.answers.unseen !== "empty" && unseen.map((spot) => frame(boxOf(shown, spot), "covered")),
    rings.filter(({ at, token }) => at ?? token).map((ring) => drawRing(state, shown, ring)),
  ]);
  element.addEventListener("click", ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM()?.inverse());
    /** @param {Box} box */
    const distance = (box) => Math.hypot(middle(box)[0] - x, middle(box)[1] - y);
    const [ring] = [...rings].sort((one, other) => distance(ringBox(shown, one)) - distance(ringBox(shown, other)));
    const [place] = [...shown.places].sort((one, other) => distance(one.box) - distance(other.box));
    if (ring && distance(ringBox(shown, ring)) < RING * 1.3) onTap(ring, ring.spot);
    else if (distance(place.box) < NEARBY * 1.5) onTap(undefined, place.spot);
  });
  return element;
}
