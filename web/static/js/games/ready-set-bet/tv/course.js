// The race itself: the last roll, whether bets are open, the leaders, and nine lanes of galloping horses.

/** @import { Report, State } from "../types.js" */
import { html, restartAnimation, whenChanged } from "../../../dom.js";
import { fitting, refilled } from "../../../tv/fitting.js";
import { _ } from "../../../words.js";
import { createBanner } from "../banner.js";
import { kindNames } from "../bets.js";
import { lastRoll } from "../callout.js";
import { dealtCards } from "../dealt-cards.js";
import { horseMovedBy } from "../horses.js";
import { oddsAreShown } from "../track.js";
import { badge, calledName, inOrder } from "./horses.js";
import { backing, createLane } from "./lane.js";

const [PLACES, MOST_SHOWN] = [3, 4];
// A horse is drawn this much longer than its lane is high, and no longer than the gate.
const [LENGTH, LONGEST] = [1.52, 120];

function createLastRoll() {
  const [total, move] = [html("p", { class: "total" }), fitting("p", "move")];
  /** @type {(...roll: unknown[]) => void} */
  const land = whenChanged(() => restartAnimation(total, "landed"));
  const [showTotal, showMove] = [refilled(total), refilled(move)];

  /** @param {State} state */
  function draw(state) {
    const { log, positions } = state.race;
    const last = lastRoll(state);
    const horse = horseMovedBy(state, last?.total);
    total.hidden = !last;
    showTotal(last?.total ?? "?");
    total.dataset.colour = horse?.colour ?? "doubt";
    land(log.length, last?.total);
    if (!horse) return showMove(!last && _("And they're off!"));
    return showMove(
      badge(state, horse.name),
      ` ${_("to space {space}", { space: positions[horse.name] })} `,
      last?.bonus ? html("em", {}, _("Bonus +{bonus}", { bonus: last.bonus })) : null,
    );
  }

  return { element: html("div", { class: "last-roll" }, total, move), draw };
}

// Horses that share a place stand together, and a crowd behind the leader is left out.
/** @param {State} state */
function leaders(state) {
  const { positions, ranks } = state.race;
  const order = inOrder(state);
  /** @param {string} name */
  const hasRoom = (name) => ranks[name] === 1 || (ranks[name] <= PLACES && ranks[name] < ranks[order[MOST_SHOWN]]);
  const front = order.filter((name) => positions[name] > 0 && hasRoom(name));
  return [...new Set(front.map((name) => ranks[name]))].map((rank) =>
    html(
      "li",
      {},
      `${rank}.`,
      front.filter((name) => ranks[name] === rank).map((name) => badge(state, name)),
    ),
  );
}

/** @param {State} first */
export function createCourse(first) {
  const { finish, red_line: redLine } = first.track;
  const [roll, banner, order] = [createLastRoll(), createBanner(calledName), fitting("ol", "order")];
  const lanes = first.horses.map((horse) => createLane(first, horse));
  const numbers = Array.from({ length: finish }, (_unused, index) => html("span", {}, index + 1));
  const { band, shout } = banner;
  const cards = html("div");
  const [showCards, showOrder] = [refilled(cards), refilled(order)];
  const turf = html(
    "div",
    { class: "turf" },
    html("i", { class: "red-line" }),
    html("i", { class: "finish-line" }),
    lanes.map((lane) => lane.element),
  );
  // In whole pixels, or each pose of the stride would have to be resampled.
  new ResizeObserver(([{ contentRect }]) => {
    const length = Math.min(LONGEST, Math.floor((LENGTH * contentRect.height) / lanes.length));
    if (length) turf.style.setProperty("--horse", `${length}px`);
  }).observe(turf);
  band.classList.add("fit");
  order.setAttribute("aria-label", _("The leaders"));
  const element = html(
    "div",
    { class: "course", "--finish": finish, "--red-line": redLine },
    html("div", { class: "scoreboard" }, roll.element, band, order),
    html(
      "div",
      { class: "ruler", "aria-hidden": "true" },
      fitting("p", "", _("Bonus")),
      numbers,
      html(
        "div",
        { class: "backers" },
        Object.values(kindNames()).map((kind) => fitting("p", "", kind)),
      ),
    ),
    turf,
    cards,
    shout,
  );

  /** @param {State} state @param {Report} report */
  function draw(state, report) {
    const chances = oddsAreShown(state) ? report("reports/odds")?.odds : null;
    // A shout that was cut off by the finish must not be heard in the next race.
    if (!element.isConnected) shout.textContent = "";
    element.dataset.status = state.race.status;
    element.dataset.bets = state.race.bets_open ? "open" : "closed";
    roll.draw(state);
    banner.draw(state);
    element.classList.toggle(
      "backed",
      state.horses.some(({ name }) => backing(state, name).flat().length > 0),
    );
    showOrder(leaders(state));
    showCards(dealtCards(state, report));
    for (const lane of lanes) lane.draw(state, chances);
    return element;
  }

  return { draw };
}
