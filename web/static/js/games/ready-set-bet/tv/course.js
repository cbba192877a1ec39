// The race itself: the last roll, whether bets are open, the leaders, and nine lanes of galloping horses.

/** @import { Report, State } from "../types.js" */
import { html, restartAnimation, show, whenChanged } from "../../../dom.js";
import { fitting } from "../../../tv/fitting.js";
import { _, percent } from "../../../words.js";
import { createBanner } from "../banner.js";
import { lastRoll } from "../callout.js";
import { dealtCards } from "../dealt-cards.js";
import { fullName, horseMovedBy, ownName } from "../horses.js";
import { oddsAreShown } from "../track.js";
import { badge, inOrder, portrait } from "./horses.js";

const [PLACES, MOST_SHOWN] = [3, 4];

/** @param {State} first @param {ReadySetBet.Horse} horse */
function createLane(first, { name, colour }) {
  const [number, tag, called] = [html("span"), html("span", { class: "tag" }), fitting("bdi", "called")];
  const odds = html("b", { class: "odds" });
  const runner = html("div", { class: "runner" }, tag, portrait(first, name));
  const element = html(
    "div",
    { class: "lane", role: "img", "data-horse": name, "data-colour": colour },
    html("div", { class: "stall" }, number, called, odds),
    html("div", { class: "going" }, html("i", { class: "trail" }), runner),
  );

  /** @param {State} state @param {ReadySetBet.OddsReport["odds"]} [chances] */
  function draw(state, chances) {
    const space = state.race.positions[name];
    const moved = state.latest.moments.find(({ kind, horse }) => kind === "move" && horse === name);
    element.dataset.space = String(space);
    element.style.setProperty("--space", String(space));
    element.classList.toggle("galloping", space > 0);
    element.classList.toggle("moved", Boolean(moved));
    element.classList.toggle("bonus", Boolean(moved?.bonus));
    element.classList.toggle("leading", space > 0 && state.race.ranks[name] === 1);
    for (const place of [number, tag]) show(place, badge(state, name));
    called.textContent = fullName(state, name);
    odds.textContent = chances ? percent(chances[`win:${name}`]) : "";
    const where = _("Horse {horse} is on space {space}", { horse: name, space });
    element.setAttribute("aria-label", `${where} ${ownName(state, name)}`.trim());
  }

  return { element, draw };
}

function createLastRoll() {
  const [total, move] = [html("p", { class: "total" }), fitting("p", "move")];
  /** @type {(...roll: unknown[]) => void} */
  const land = whenChanged(() => restartAnimation(total, "landed"));

  /** @param {State} state */
  function draw(state) {
    const { log, positions } = state.race;
    const last = lastRoll(state);
    const horse = horseMovedBy(state, last?.total);
    total.hidden = !last;
    total.textContent = String(last?.total ?? "?");
    total.dataset.colour = horse?.colour ?? "doubt";
    land(log.length, last?.total);
    if (!horse) return show(move, !last && _("And they're off!"));
    return show(
      move,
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
  const [roll, banner, order] = [createLastRoll(), createBanner(), fitting("ol", "order")];
  const lanes = first.horses.map((horse) => createLane(first, horse));
  const numbers = Array.from({ length: finish }, (_unused, index) => html("span", {}, index + 1));
  const { band, shout } = banner;
  const cards = html("div");
  /** @type {(dealt: string | undefined, element: HTMLElement | false) => void} */
  const showCards = whenChanged((_dealt, element) => show(cards, element));
  band.classList.add("fit");
  order.setAttribute("aria-label", _("The leaders"));
  const element = html(
    "div",
    { class: "course", "--finish": finish, "--red-line": redLine },
    html("div", { class: "scoreboard" }, roll.element, band, order),
    html("div", { class: "grandstand" }),
    html("div", { class: "ruler", "aria-hidden": "true" }, numbers),
    html(
      "div",
      { class: "turf" },
      html("i", { class: "red-line" }),
      html("i", { class: "finish-line" }),
      lanes.map((lane) => lane.element),
    ),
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
    show(order, leaders(state));
    const dealt = dealtCards(state, report);
    showCards(dealt ? dealt.textContent : "", dealt);
    for (const lane of lanes) lane.draw(state, chances);
    return element;
  }

  return { draw };
}
