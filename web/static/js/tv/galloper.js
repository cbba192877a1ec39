// A racehorse, with its jockey or in other tack. Its poses lie side by side like film, so that galloping only slides a picture along.

/** @import { Child } from "../types.js" */
import { html, svg } from "../dom.js";

/** @typedef {typeof FORE} Limb */
/** @typedef {{ lag: number, rocking: number, transform: string, tack: (swing: number) => Child }} Style */

const [WIDTH, HEIGHT, POSES] = [200, 134, 10];

// A stride, as the angle of each bone from straight down, forwards being positive.
const FORE = {
  from: [127, 76],
  bones: [27, 19, 6],
  standing: [0, 0, 25],
  stride: [
    [68, 78, 80],
    [32, 32, 55],
    [-5, -5, 35],
    [-42, -48, -70],
    [-12, -105, -150],
    [58, -25, -70],
  ],
};
const HIND = {
  from: [60, 65],
  bones: [19, 21, 20, 6],
  standing: [18, -28, 0, 25],
  stride: [
    [-28, -68, -58, -85],
    [-10, -66, -62, -120],
    [28, -35, 5, -50],
    [58, 18, 62, 55],
    [42, 2, 32, 60],
    [5, -40, -12, 20],
  ],
};
const THICKNESS = [21, 11, 5.5, 6.5];

const BODY =
  "M44 60C48 48 64 46 78 50C90 54 102 54 114 48C128 40 142 28 160 24L161 12L168 23C175 26 181 34 187 42L197 53" +
  "C199 59 193 64 187 61C180 56 172 55 166 47C156 53 147 62 141 74C137 86 124 91 112 90C98 89 87 84 77 81" +
  "C66 87 50 84 45 74C43 69 43 64 44 60Z";
const MANE = "M163 24C156 17 150 19 144 19L147 23L134 25L138 29L124 33L128 36L114 48C130 42 144 30 163 24Z";

/** @param {Limb} limb @param {number} phase */
function anglesAt({ stride }, phase) {
  const at = (phase % 1) * stride.length;
  const [before, after] = [stride[Math.floor(at)], stride[Math.ceil(at) % stride.length]];
  return before.map((angle, bone) => angle + (after[bone] - angle) * (at % 1));
}

/** @param {Limb} limb @param {number[]} angles @param {string} side */
function leg({ from, bones }, angles, side) {
  let [x, y] = from;
  return bones.map((length, bone) => {
    const [start, turn] = [`M${x.toFixed(1)} ${y.toFixed(1)}`, (angles[bone] * Math.PI) / 180];
    [x, y] = [x + length * Math.sin(turn), y + length * Math.cos(turn)];
    return svg("path", {
      class: bone === bones.length - 1 ? "hoof" : side,
      d: `${start}L${x.toFixed(1)} ${y.toFixed(1)}`,
      "stroke-width": THICKNESS.at(bone - bones.length),
    });
  });
}

/** @param {number} lift */
const jockey = (lift) =>
  svg(
    "g",
    { transform: `translate(0 ${lift.toFixed(1)})` },
    svg("path", { class: "breeches", d: "M94 30L114 42" }),
    svg("path", { class: "boot", d: "M114 43L104 58L110 60" }),
    svg("path", { class: "silks", d: "M98 27Q110 19 124 23", "stroke-width": 15 }),
    svg("path", { class: "silks", d: "M123 25L130 36L142 35", "stroke-width": 6 }),
    svg("circle", { class: "skin", cx: 136, cy: 18, r: 6.5 }),
    svg("path", { class: "cap", d: "M128 17A8 8 0 0 1 144 14L150 17Z" }),
  );

// The far legs follow the near ones by `lag` of a stride, and the body rocks by `rocking` degrees.
// The horse is drawn with `transform`, and `tack(swing)` over it.
/** @type {Style} */
const RIDDEN = {
  lag: 0.13,
  rocking: 3,
  transform: "",
  tack: (swing) => [
    svg("path", { class: "saddle", d: "M80 50Q98 57 116 47L118 73Q100 79 82 74Z" }),
    svg("path", { class: "rein", d: "M142 35Q165 52 186 56L191 47" }),
    jockey(-2 * swing),
  ],
};

// With no `phase` the horse stands.
/** @param {Style} style @param {number} place @param {number} [phase] */
function pose(style, place, phase) {
  const standing = phase === undefined;
  const swing = standing ? 0 : Math.sin(2 * Math.PI * phase);
  /** @param {string} side @param {number} lag */
  const legs = (side, lag) =>
    [FORE, HIND].map((limb) =>
      leg(limb, standing ? limb.standing.map((angle) => angle + (lag && 8)) : anglesAt(limb, phase + lag), side),
    );
  const tail = standing
    ? "M48 54C30 54 32 80 28 100C42 92 42 74 48 64Z"
    : `M48 54C34 ${42 + 4 * swing} 20 ${54 - 6 * swing} 3 ${48 + 8 * swing}C14 ${72 - 4 * swing} 34 64 46 63Z`;
  return svg(
    "g",
    { transform: `translate(${place * WIDTH} 0)` },
    svg("ellipse", { class: "shadow", cx: 98, cy: 128, rx: 62, ry: 5 }),
    svg(
      "g",
      { transform: `${style.transform} rotate(${(style.rocking * swing).toFixed(1)} 100 70)` },
      legs("far", style.lag),
      svg("path", { class: "hair", d: tail }),
      svg("path", { class: "hide", d: BODY }),
      legs("near", 0),
      svg("path", { class: "hair", d: MANE }),
      svg("circle", { class: "hair", cx: 176, cy: 37, r: 2 }),
      style.tack(swing),
    ),
  );
}

// All horses change their pose at the same instants, so that the screen stands still in between.
/** @param {Event} event */
function onanimationstart({ target }) {
  if (target instanceof Element) for (const animation of target.getAnimations()) animation.startTime = 0;
}

// `coat` is any whole number. The silks take the --fill and --ink of the surroundings.
// It stands, unless it or something round it has the class `galloping`.
// One that will always be `still` is spared the drawing of its stride.
/** @param {number} coat */
export function galloper(coat, { still = false, style = RIDDEN } = {}) {
  const stride = Array.from({ length: still ? 0 : POSES }, (_unused, index) => pose(style, index, index / POSES));
  const film = svg(
    "svg",
    { viewBox: `0 0 ${(POSES + 1) * WIDTH} ${HEIGHT}`, onanimationstart },
    stride,
    pose(style, POSES),
  );
  return html("span", { class: "galloper", "aria-hidden": "true", "data-coat": coat % 5, "--beat": coat }, film);
}
