// Over the empty turf before a race: what to clear and deal. And over the course at the end: the champions.

/** @import { Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { standingRows } from "../../money.js";
import { live, liveContent } from "../../redraw.js";
import { openPlayers } from "../../players/open.js";
import { _ } from "../../words.js";
import { dollars } from "./bets.js";
import { openCards } from "./cards.js";
import { caveat } from "./caveat.js";

/** @param {number} number @param {ReadySetBet.Rules} rules */
export function checklist(number, { props, exotics, vip }) {
  const first = number === 1;
  return [
    first ? _("Give out the tokens.") : _("Clear tokens and figures."),
    props && (first ? _("Deal five prop cards.") : _("Deal five new prop cards.")),
    exotics && (first ? _("Turn up one exotic finish.") : _("Turn up one more exotic finish.")),
    vip && !first && _("Each draws two VIP cards and keeps one."),
  ].filter(Boolean);
}

/** @param {Table} table @param {number} number @param {ReadySetBet.Rules} rules */
function preparations(table, number, rules) {
  const chores = checklist(number, rules).map((text) => html("li", {}, text));
  const players = button(_("Players"), () => openPlayers(table));
  const cards = (rules.props || rules.exotics) && button(_("Cards"), () => openCards(table, number));
  return [
    html("ul", { class: "checklist" }, chores),
    table.view === "host" && html("div", { class: "row" }, players, cards),
  ];
}

/** @param {readonly Table.Standing[]} standings @param {string} doubt */
const ceremony = (standings, doubt) => [
  html("h2", {}, doubt ? _("Standings so far") : _("Final standings")),
  html("ol", { class: "standings" }, standingRows(standings, dollars)),
  doubt && html("p", { class: "waiting" }, doubt),
];

/** @param {Table} table */
export function createPaddock(table) {
  const element = html("div", { class: "paddock", hidden: true });
  live(element, () => {
    const { race, step, sheet } = table.state;
    element.hidden = race.status !== "waiting" && !(step === "game-over" && sheet.standings.length);
    element.classList.toggle("ceremony", step === "game-over");
  });
  function read() {
    const { race, step, set_ups: setUps, sheet } = table.state;
    return {
      number: race.number,
      rules: setUps[race.number - 1].rules,
      final: step === "game-over" && { standings: sheet.standings, doubt: caveat(table.state, race.number, 60) },
    };
  }
  return liveContent(element, read, ({ number, rules, final }) =>
    final ? ceremony(final.standings, final.doubt) : preparations(table, number, rules),
  );
}
