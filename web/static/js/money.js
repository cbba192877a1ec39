// Players and their money, in any game.

/** @import { Child, Properties, Table } from "./types.js" */
import { html } from "./dom.js";
import { notify } from "./notices.js";
import { liveContent, redraw, shownWhile } from "./redraw.js";
import { explain } from "./requests.js";
import { _ } from "./words.js";

export const colourNames = () => ({
  red: _("Red"),
  blue: _("Blue"),
  green: _("Green"),
  yellow: _("Yellow"),
  purple: _("Purple"),
  orange: _("Orange"),
  pink: _("Pink"),
  white: _("White"),
  black: _("Black"),
});

/** @param {number} money @param {"auto" | "exceptZero"} signDisplay */
export const amount = (money, signDisplay = "auto") =>
  new Intl.NumberFormat(document.documentElement.lang, { signDisplay }).format(money);

/** @param {number} money */
export const signed = (money) => amount(money, "exceptZero");

/** @param {string} [colour] */
export const dot = (colour) => html("i", { class: "dot", "data-player": colour });

/** @param {readonly Table.Standing[]} standings @param {(money: number) => string} format */
export const standingRows = (standings, format = amount) =>
  standings.map(({ name, colour, money, rank }) =>
    html("li", { "data-rank": rank }, `${rank}.`, dot(colour), html("bdi", {}, name), html("b", {}, format(money))),
  );

// For standings that lack a fact. They rank nobody.
/** @param {readonly Table.Standing[]} standings @param {(standing: Table.Standing) => string} figure */
export const provisionalRows = (standings, figure = ({ money }) => `${amount(money)} ?`) =>
  standings
    .toSorted((one, other) => one.name.localeCompare(other.name))
    .map((standing) =>
      html("li", {}, dot(standing.colour), html("bdi", {}, standing.name), html("b", {}, figure(standing))),
    );

// Where the final totals of paper money are entered. Only the end of such a game needs it, so it is fetched then.
/** @param {Table} table */
export function finalTotals(table) {
  function fetched() {
    const place = html("div");
    import("./final-totals.js").then(
      ({ createCounting }) => (place.append(createCounting(table)), redraw()),
      (error) => notify(explain(error)),
    );
    return place;
  }
  const isCounting = () => Boolean(table.state.totals);
  return shownWhile(
    liveContent(html("div"), isCounting, (counting) => counting && fetched()),
    isCounting,
  );
}

/** @param {Child} label @param {Child} figure @param {Properties} properties */
export const sumRow = (label, figure, properties = {}) =>
  html("li", properties, html("span", {}, label), html("b", {}, figure));
