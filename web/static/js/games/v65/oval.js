// The oval, run anticlockwise with the finish at the end of the near straight.

/** @import { Colour, State } from "./types.js" */
import { html, measured, show, svg, whenChanged } from "../../dom.js";
import { _ } from "../../words.js";

const [WIDTH, HEIGHT, INNER, LANE] = [360, 190, 24, 11.5];
const STRAIGHT = WIDTH - HEIGHT;
const [LEFT, RIGHT, MIDDLE] = [HEIGHT / 2, WIDTH - HEIGHT / 2, HEIGHT / 2];
const BEND = 0.25; // of a lap
const GLIDE_MS = 450;

/** @typedef {{ element: Element, place: (x: number, y: number) => void }} Runner Placed in shares of the picture's width and height. */
/** @typedef {(colour: Colour, lane: number) => Runner} CreateRunner */

// `laps` counts from the finish line. Every lane takes the same share of a lap for a bend.
/** @param {number} laps @param {number} lane */
function point(laps, lane) {
  const radius = INNER + (lane + 0.5) * LANE;
  const half = ((laps % 1) + 1) % 1 >= 0.5;
  const along = ((laps % 0.5) + 0.5) % 0.5;
  const angle = Math.PI * Math.min(1, along / BEND);
  const back = (Math.max(0, along - BEND) / (0.5 - BEND)) * STRAIGHT;
  const [x, y] = [radius * Math.sin(angle) - back, radius * Math.cos(angle)];
  return half ? [LEFT - x, MIDDLE - y] : [RIGHT + x, MIDDLE + y];
}

/** @param {number} radius @param {string} look */
const ring = (radius, look) =>
  svg("rect", {
    x: LEFT - radius,
    y: MIDDLE - radius,
    width: STRAIGHT + 2 * radius,
    height: 2 * radius,
    rx: radius,
    class: look,
  });

/** @type {CreateRunner} */
function createPawn(colour, lane) {
  const element = svg("g", { "data-player": colour }, svg("circle", { r: 8 }), svg("text", { y: 4 }, lane + 1));
  return { element, place: (x, y) => element.setAttribute("transform", `translate(${x * WIDTH} ${y * HEIGHT})`) };
}

/** @param {Runner} runner @param {number} lane */
function gliding({ element, place }, lane) {
  /** @type {number | undefined} */
  let at;
  let frame = 0;
  /** @param {number} laps */
  function put(laps) {
    const [x, y] = point((at = laps), lane);
    place(x / WIDTH, y / HEIGHT);
  }

  /** @param {number} laps */
  function moveTo(laps) {
    cancelAnimationFrame(frame);
    if (at === undefined || matchMedia("(prefers-reduced-motion: reduce)").matches) return put(laps);
    const [from, began] = [at, performance.now()];
    (function glide() {
      const share = Math.min(1, (performance.now() - began) / GLIDE_MS);
      put(from + (laps - from) * share);
      if (share < 1) frame = requestAnimationFrame(glide);
    })();
  }

  return { element, moveTo };
}

// `layer` holds runners of the caller's own making.
/** @param {CreateRunner} createRunner @param {Element} [layer] */
export function createOval(createRunner = createPawn, layer) {
  const [discs, toGo] = [svg("g", { class: "pawns" }), svg("text", { x: WIDTH / 2, y: MIDDLE + 5, class: "to-go" })];
  const course = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": _("The track") },
    ring(INNER + 6 * LANE, "sand"),
    [1, 2, 3, 4, 5].map((lane) => ring(INNER + lane * LANE, "rail")),
    ring(INNER, "infield"),
    svg("path", { d: `M${RIGHT} ${MIDDLE + INNER}v${6 * LANE}`, class: "goal" }),
    toGo,
    discs,
  );
  /** @type {ReturnType<typeof gliding>[]} */
  let pawns = [];
  const lineUp = whenChanged((/** @type {{ race: number, colours: Colour[] }} */ { colours }) => {
    pawns = colours.map((colour, lane) => gliding(createRunner(colour, lane), lane));
    show(
      layer ?? discs,
      pawns.map(({ element }) => element),
    );
  });

  /** @param {State} state */
  function draw({ race, box }) {
    const length = race.length ?? 1;
    // Without the length of a lap, the race is drawn as most of one.
    const lap = box.track.lap ?? length / 0.9;
    lineUp({ race: race.number, colours: race.trotters.map(({ colour }) => colour) });
    race.trotters.forEach(({ name, progress, out }, lane) => {
      pawns[lane].moveTo((Math.min(progress, length + 3) - length + 0.5) / lap);
      pawns[lane].element.setAttribute(
        "class",
        out ? "out" : name === race.turn && race.status === "running" ? "turn" : "",
      );
    });
    const left = length - Math.max(0, ...race.trotters.filter(({ out }) => !out).map(({ progress }) => progress));
    toGo.textContent = race.length && left > 0 ? _("To go: {fields}", { fields: left }) : "";
  }

  return { element: measured(html("div", { class: "oval" }, course, layer)), draw };
}
