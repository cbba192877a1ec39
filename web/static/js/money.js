// Players and their money, in any game.

/** @import { Child, Properties } from "./types.js" */
import { html } from "./dom.js";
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

// Making a format costs far more than using it, and each redraw writes dozens of amounts.
/** @type {Record<string, Intl.NumberFormat>} */
const formats = {};

/** @param {number} money @param {"auto" | "exceptZero"} signDisplay */
export function amount(money, signDisplay = "auto") {
  const { lang } = document.documentElement;
  return (formats[`${lang} ${signDisplay}`] ??= new Intl.NumberFormat(lang, { signDisplay })).format(money);
}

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

/** @param {Child} label @param {Child} figure @param {Properties} properties */
export const sumRow = (label, figure, properties = {}) =>
  html("li", properties, html("span", {}, label), html("b", {}, figure));
