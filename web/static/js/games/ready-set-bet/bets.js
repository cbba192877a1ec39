// The bets and cards by name.

/** @import { Report, Squares, State } from "./types.js" */
import { html } from "../../dom.js";
import { amount } from "../../money.js";
import { _ } from "../../words.js";
import { cloth } from "./horses.js";

/** @returns {Record<string, string>} */
export const kindNames = () => ({ show: _("Show"), place: _("Place"), win: _("Win") });

/** @returns {Record<string, string>} */
export const specialNames = () => ({
  "colour:blue": _("Blue wins"),
  "colour:orange": _("Orange wins"),
  "colour:red": _("Red wins"),
  "seven-fifth": _("7 fifth or worse"),
});

/** @returns {Record<string, string>} */
export const exoticNames = () => ({
  "exotic:by-a-nose": _("By a Nose"),
  "exotic:blow-out": _("Blow Out"),
  "exotic:tight-race": _("Tight Race"),
  "exotic:late-start": _("Late Start"),
  "exotic:photo-finish": _("Photo Finish"),
});

/** @returns {Record<string, string>} */
export const outcomeNames = () => ({ won: _("pays"), lost: _("loses"), void: _("void") });

/** @param {number} money */
export const dollars = (money) => _("${money}", { money: amount(money) });

/** @param {number} money */
export const gainOrLoss = (money) => `${money > 0 ? "+" : money < 0 ? "−" : ""}${dollars(Math.abs(money))}`;

/** @type {Squares | undefined} */
let printed;

/** What each bet pays, or undefined until that has been fetched. @param {Report} report */
export const printedSquares = (report) => (printed ??= report("reports/board")?.squares);

/** @param {string} bet */
export const isProp = (bet) => bet.startsWith("prop:");

/** @param {string} bet */
export const isExotic = (bet) => bet.startsWith("exotic:");

/** @param {string} bet */
export function propHorses(bet) {
  const [horse, rivals] = bet.slice("prop:".length).split(">");
  return { horse, rivals: rivals.split(",") };
}

/** @param {string} bet */
export function betName(bet) {
  if (isProp(bet)) {
    const { horse, rivals } = propHorses(bet);
    return _("{horse} beats {rivals}", { horse, rivals: rivals.join(", ") });
  }
  const [kind, horse] = bet.split(":");
  return specialNames()[bet] ?? exoticNames()[bet] ?? `${kindNames()[kind]} ${horse}`;
}

/** @param {State} state @param {string} bet */
export function propFace(state, bet) {
  const { horse, rivals } = propHorses(bet);
  const against =
    rivals.length > 2
      ? html("b", { class: "cloth", "data-colour": "blue" }, _("Blue"))
      : rivals.map((rival) => cloth(state, rival));
  return [cloth(state, horse), "›", against];
}
