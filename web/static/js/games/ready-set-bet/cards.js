// Picking the prop and exotic cards that lie on the table: a tap for each.

import { openLiveDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { notify } from "../../notices.js";
import { explain, request } from "../../requests.js";
import { _ } from "../../words.js";
import { betName, exoticNames, isExotic, isProp, propFace } from "./bets.js";
import { raceChoice, shownRace } from "./races.js";

export async function openCards(table, first = shownRace(table.state)) {
  const board = await request("/page/reports/board").catch((error) => notify(explain(error)));
  if (!board) return;
  const race = raceChoice(_("For"), table.state.race.number, first, update);
  const setUp = () => table.state.set_ups[race.number() - 1];
  const deal = (bet) => table.send({ type: "deal", bet, dealt: !setUp().cards.includes(bet), race: race.number() });
  const card = (bet) => {
    const face = isProp(bet) ? html("span", { "aria-hidden": "true" }, propFace(table.state, bet)) : exoticNames()[bet];
    const name = isProp(bet) && html("span", { class: "unseen" }, betName(bet));
    return button([name, face], () => deal(bet), { "data-bet": bet });
  };
  const [props, exotics] = [isProp, isExotic].map((kind) => Object.keys(board.squares).filter(kind).map(card));
  const [propCount, exoticCount] = [html("h3"), html("h3")];
  const section = (heading, cards) => html("div", { class: "stack" }, heading, html("div", { class: "picker" }, cards));
  const [propSection, exoticSection] = [section(propCount, props), section(exoticCount, exotics)];

  function update() {
    const { cards, rules } = setUp();
    [propSection.hidden, exoticSection.hidden] = [!rules.props, !rules.exotics];
    for (const one of [...props, ...exotics]) one.setAttribute("aria-pressed", cards.includes(one.dataset.bet));
    propCount.textContent = _("Prop cards: {picked} of 5", { picked: cards.filter(isProp).length });
    exoticCount.textContent = _("Exotic finishes: {picked} of {wanted}", {
      picked: cards.filter(isExotic).length,
      wanted: race.number(),
    });
  }

  openLiveDialog(_("Cards"), update, race.element, propSection, exoticSection);
}
