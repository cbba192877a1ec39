// The players by their money: the standings between races, and the podium at the end.

/** @import { Screen } from "../types.js" */
import { html } from "../dom.js";
import { dot } from "../money.js";
import { _ } from "../words.js";
import { fitting } from "./fitting.js";

/** @typedef {(money: number) => string} Format */

const FLAKES = 36;

// Spread by the golden ratio, so that every drawing of it is the same.
export const confetti = () =>
  html(
    "div",
    { class: "confetti", "aria-hidden": "true" },
    Array.from({ length: FLAKES }, (_unused, flake) =>
      html("i", { "--across": flake / FLAKES, "--chance": ((flake * 0.618) % 1).toFixed(2) }),
    ),
  );

/** @param {Table.Standing} standing @param {number} most @param {Format} format */
function row({ name, colour, money, rank }, most, format) {
  return html(
    "li",
    { "data-rank": rank, "data-player": colour, "--share": most > 0 ? Math.max(0, money) / most : 0 },
    html("b", { class: "rank" }, rank),
    dot(colour),
    fitting("bdi", "", name),
    html("span", { class: "bar" }),
    fitting("b", "money", format(money)),
  );
}

// `standings` are the snapshot's, richest first, and `format` writes a sum in the game's money.
/** @type {(title: string, standings: Table.Standing[], format: Format, note?: Screen["note"]) => Screen} */
export const standingsScreen = (title, standings, format, note) => ({
  name: "standings",
  title,
  note,
  draw: () =>
    html(
      "ol",
      { class: "league paged" },
      standings.map((standing) => row(standing, standings[0].money, format)),
    ),
});

// While paper money is being counted. The sums are kept for the podium.
/** @param {Table.Count | null} totals @returns {Screen | false} */
export function countingScreen(totals) {
  const players = totals?.players ?? [];
  /** @param {Table.Counter} player */
  const line = ({ name, colour, amount }) =>
    html(
      "li",
      { "data-counted": amount !== null },
      dot(colour),
      fitting("bdi", "", name),
      html("b", {}, amount === null ? "…" : "✓"),
    );
  return (
    players.some(({ amount }) => amount === null) && {
      name: "counting",
      title: _("Count your money"),
      note: _("The champion is named when every total is in."),
      draw: () => html("ul", { class: "counters" }, players.map(line)),
    }
  );
}

/** @param {number} rank @param {Table.Standing[]} placed @param {Format} format */
function step(rank, placed, format) {
  return html(
    "li",
    { class: placed.length > 1 && "shared", "data-rank": rank, "--sharing": placed.length },
    fitting(
      "div",
      "placed",
      placed.map(({ name, colour }) => html("p", {}, dot(colour), html("bdi", {}, name))),
    ),
    html("div", { class: "block" }, html("b", {}, rank), fitting("p", "money", format(placed[0].money))),
  );
}

/** @param {Table.Standing[]} standings @param {Format} format @returns {Screen} */
export function podiumScreen(standings, format) {
  /** @param {number} wanted */
  const ranked = (wanted) => standings.filter(({ rank }) => rank === wanted);
  const steps = () => [1, 2, 3].map((rank) => ranked(rank).length > 0 && step(rank, ranked(rank), format));
  return {
    name: "podium",
    title: ranked(1).length > 1 ? _("Tonight's champions") : _("Tonight's champion"),
    seconds: 20,
    draw: () => html("div", { class: "celebration" }, confetti(), html("ol", { class: "steps" }, steps())),
  };
}
