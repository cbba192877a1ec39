// Over the empty turf before a race: what to clear and deal. And over the course at the end: the champions.

import { button, html, show, whenChanged } from "../../dom.js";
import { standingRows } from "../../money.js";
import { _ } from "../../words.js";
import { dollars } from "./bets.js";
import { openCards } from "./cards.js";
import { openPlayers } from "./players.js";

export function checklist(number, { props, exotics, vip }) {
  const first = number === 1;
  return [
    first ? _("Give out the tokens.") : _("Clear tokens and figures."),
    props && (first ? _("Deal five prop cards.") : _("Deal five new prop cards.")),
    exotics && (first ? _("Turn up one exotic finish.") : _("Turn up one more exotic finish.")),
    vip && !first && _("Each draws two VIP cards and keeps one."),
  ].filter(Boolean);
}

export function createPaddock(table) {
  const element = html("div", { class: "paddock", hidden: true });

  const fill = whenChanged((waiting, over, number, rules, standings) => {
    element.hidden = !waiting && !(over && standings.length);
    element.classList.toggle("ceremony", over);
    if (over)
      return show(
        element,
        html("h2", {}, _("Final standings")),
        html("ol", { class: "standings" }, standingRows(standings, dollars)),
      );
    const dealing = (rules.props || rules.exotics) && button(_("Cards"), () => openCards(table, number));
    return show(
      element,
      html(
        "ul",
        { class: "checklist" },
        checklist(number, rules).map((text) => html("li", {}, text)),
      ),
      table.view === "host" &&
        html(
          "div",
          { class: "row" },
          button(_("Players"), () => openPlayers(table, number)),
          dealing,
        ),
    );
  });

  const update = ({ race, step, set_ups: setUps, sheet }) =>
    fill(race.status === "waiting", step === "game-over", race.number, setUps[race.number - 1].rules, sheet.standings);

  return { element, update };
}
