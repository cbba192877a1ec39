// Small things that several of V65's screens show.

/** @import { State } from "../types.js" */
import { html } from "../../../dom.js";
import { amount, dot, signed } from "../../../money.js";
import { fitting } from "../../../tv/fitting.js";
import { _ } from "../../../words.js";
import { formsOf } from "../horses.js";

/** @param {{ name: string, colour?: string }} one */
export const named = ({ colour, name }) => [colour && dot(colour), fitting("bdi", "name", name)];

// The card's range of forms, with the marker on the present one.
/** @param {V65.Horse} horse */
export const ladder = (horse) =>
  html(
    "span",
    { class: "ladder" },
    formsOf(horse).map((form) => html(form === horse.form ? "b" : "span", {}, form)),
  );

/** @param {State} state @param {number} net */
export function owing({ rules }, net) {
  const money = amount(Math.abs(net));
  const words = net < 0 ? _("pays {money}", { money }) : _("gets {money}", { money });
  return fitting("b", net < 0 ? "net owes" : "net", net && !rules.cashless ? words : signed(net));
}

/** @param {State} state */
export const madeUp = ({ box }) => box.made_up && _("The horses, prizes and lengths in this box are made up.");

/** @param {string} horse @param {string | null | undefined} owner */
export const who = (horse, owner) =>
  html("div", { class: "who" }, fitting("bdi", "name", horse), owner && fitting("bdi", "owner", owner));
