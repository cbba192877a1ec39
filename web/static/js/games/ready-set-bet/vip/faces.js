// VIP cards in pictures and words. The server's words, for its questions, are in bank/vip_names.py.

/** @import { State, VipCard } from "../types.js" */
import { button, html, svg } from "../../../dom.js";
import { _ } from "../../../words.js";
import { dollars } from "../bets.js";

/** @typedef {VipCard["kind"]} Kind */

/** @returns {Record<Kind, string>} */
export const kindNames = () => ({
  token: _("Extra token"),
  "side-bet": _("Side bet"),
  total: _("On a roll"),
  "each-bet": _("On each bet"),
  "each-race": _("Each race"),
  share: _("Share a square"),
  two: _("Two things"),
  other: _("Something else"),
});

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

// Each is an outline in white, and its point in gold.
/** @type {Record<Kind, [string, string]>} */
const PICTURES = {
  token: [`${ring(16, 16, 13)}M16 3v4M16 25v4M3 16h4M25 16h4`, "M16 11v10M11 16h10"],
  "side-bet": ["M2 29v-9h9v-5h10v8h9v6zM11 20v9M21 23v6", "M16 15V2l8 3.5L16 9"],
  total: [
    "M8 4h16a4 4 0 0 1 4 4v16a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4",
    ring(10.5, 10.5, 1) + ring(16, 16, 1) + ring(21.5, 21.5, 1),
  ],
  "each-bet": [
    "M3 8v17c0 4 14 4 14 0V8c0-4-14-4-14 0s14 4 14 0M3 14c0 4 14 4 14 0M3 20c0 4 14 4 14 0",
    "M22 11h8M26 7v8M22 23h8",
  ],
  "each-race": ["M2 8h28v16H2zM6 16h1M25 16h1", ring(16, 16, 4)],
  share: ["M2 5h28v22H2z", ring(12, 16, 5.5) + ring(20, 16, 5.5)],
  two: ["M7 2h18v28H7zM7 16h18", `${ring(16, 9, 2.5)}M12 23h8`],
  other: ["M7 2h18v28H7z", "M12 12a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5M16 24v.2"],
};

/** @param {Kind} kind */
export const picture = (kind) =>
  svg(
    "svg",
    { class: "vip-picture", viewBox: "0 0 32 32", "aria-hidden": "true" },
    PICTURES[kind].map((d) => svg("path", { d })),
  );

/** @param {(kind: Kind) => unknown} choose @param {Kind[]} without */
export const kindTiles = (choose, without = []) =>
  html(
    "div",
    { class: "vip-kinds" },
    /** @type {[Kind, string][]} */ (Object.entries(kindNames())).map(
      ([kind, name]) =>
        !without.includes(kind) &&
        button([picture(kind), html("span", {}, name)], () => choose(kind), { "data-kind": kind }),
    ),
  );

/** @param {number} money */
export const signedDollars = (money) => `${money > 0 ? "+" : money ? "−" : ""}${dollars(Math.abs(money))}`;

/** @param {number} best @param {number} worst */
export const placeRange = (best, worst) => [...new Set([best, worst].sort())].join("–");

/** @param {(string | false | 0)[]} clauses */
const sentence = (...clauses) => clauses.filter(Boolean).join(", ");

/** @param {VipCard} card @returns {string} */
export function whatItDoes(card) {
  switch (card.kind) {
    case "token":
      return sentence(
        _("Extra token {value}", { value: card.value }),
        card.penalty && _("{money} more if it loses", { money: signedDollars(-card.penalty) }),
      );
    case "share":
      return _("Share a square");
    case "total":
      return _("{money} on each roll of {totals}", {
        money: signedDollars(card.amount),
        totals: [...new Set(card.totals)].sort((one, other) => one - other).join(", "),
      });
    case "side-bet": {
      const terms = { money: signedDollars(card.gain), places: placeRange(card.best, card.worst) };
      return sentence(
        card.horse
          ? _("{money} if {horse} comes no. {places}", { ...terms, horse: card.horse })
          : _("{money} if your pick comes no. {places}", terms),
        card.penalty && _("else {money}", { money: signedDollars(-card.penalty) }),
      );
    }
    case "each-bet":
      return sentence(
        (card.won || !card.lost) && _("{money} a won bet", { money: signedDollars(card.won) }),
        card.lost && _("{money} a lost bet", { money: signedDollars(card.lost) }),
      );
    case "each-race":
      return _("{money} each race", { money: signedDollars(card.amount) });
    case "two":
      return card.parts.map(whatItDoes).join(" & ");
    default:
      return _("Settled by the host");
  }
}

/** @param {VipCard} card */
export function vipName(card) {
  if (card.name === "Risky Gambler") return _("Risky Gambler");
  if (card.name === "Snake Eyes & Boxcars") return _("Snake Eyes & Boxcars");
  return card.name || whatItDoes(card);
}

// What goes in an element of class `vip-card`.
/** @param {VipCard} card @param {string} [note] */
export const cardFace = (card, note) => [
  picture(card.kind),
  html(
    "span",
    {},
    html("bdi", {}, vipName(card)),
    card.name && html("small", {}, whatItDoes(card)),
    note && html("small", {}, note),
  ),
];

/** @param {State} state */
export const deck = (state) => [...state.known_cards, ...state.vip_cards];

/**
 * What a player holds from that race on: one card, unless a script has given more.
 * @param {State} state @param {string} player @param {number} race
 */
export const takenFor = (state, player, race) =>
  state.vip
    .filter((held) => held.player === player && held.race === race)
    .flatMap((held) =>
      [...deck(state), ...state.retired_cards].filter(({ id }) => id === held.card).map((card) => ({ ...held, card })),
    );

/** @param {State} state @param {string} player */
export const openDraws = (state, player) =>
  state.open_draws[state.players.findIndex(({ name }) => name === player)] ?? [];

/** @param {Pick<ReadySetBet.Holding, "race" | "last" | "waits_through">} held @param {State} state */
export function whenItCounts({ race, last, waits_through: waits }, state) {
  if (waits) return _("Entered late. Race {number} is up to the host.", { number: placeRange(race, waits) });
  if (last < state.race.of) return _("races: {list}", { list: placeRange(race, last) });
  return _("From race {number}", { number: race });
}
