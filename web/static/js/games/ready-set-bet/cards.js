// Who deals the props and exotic finishes and, where the table does, which of them lie there: a tap for each.

/** @import { Table } from "./types.js" */
import { ask, openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { notify } from "../../notices.js";
import { liveContent, liveText, pressedWhile, shownWhile } from "../../redraw.js";
import { explain, request } from "../../requests.js";
import { _ } from "../../words.js";
import { betName, exoticNames, isExotic, isProp, propFace } from "./bets.js";
import { cardRows } from "./dealt-cards.js";
import { shownRace } from "./open-sheet.js";
import { raceChoice } from "./races.js";

const SEEDS = 1e9;

const freshSeed = () => Math.floor(Math.random() * SEEDS);

/** @param {Table} table */
export async function openCards(table, first = shownRace(table.state)) {
  /** @type {Promise<ReadySetBet.BoardReport>} */
  const answer = request("/page/reports/board");
  const board = await answer.catch((error) => notify(explain(error)));
  if (!board) return;
  const { race: now } = table.state;
  const bets = Object.keys(board.squares);
  const race = raceChoice(_("For"), Math.min(now.number + Number(now.finished), now.of), () => first);
  const setUp = () => table.state.set_ups[race.number() - 1];
  const isReached = () => race.number() <= table.state.race.number;
  // Somebody else may have picked it an instant ago, so a tap alone never takes a card off.
  /** @param {string} bet */
  async function deal(bet) {
    const [dealt, number, seen] = [!setUp().cards.includes(bet), race.number(), table.state.seq];
    const question = _("{card} is picked already. Take it off the table?", { card: betName(bet) });
    if (dealt || (await ask(question, _("Take it off"))))
      table.send({ type: "deal", bet, dealt, race: number, seen }, { words: `${_("Cards")}: ${betName(bet)}` });
  }

  /** @param {string} bet */
  function card(bet) {
    const face = isProp(bet) ? html("span", { "aria-hidden": "true" }, propFace(table.state, bet)) : exoticNames()[bet];
    const name = isProp(bet) && html("span", { class: "unseen" }, betName(bet));
    const element = button([name, face], () => deal(bet), { "data-bet": bet });
    return pressedWhile(element, () => setUp().cards.includes(bet));
  }

  /** @param {"props" | "exotics"} kind @param {(bet: string) => boolean} isKind @param {(picked: number) => string} count */
  function section(kind, isKind, count) {
    const heading = liveText(html("h3"), () => count(setUp().cards.filter(isKind).length));
    const picker = html("div", { class: "picker" }, bets.filter(isKind).map(card));
    return shownWhile(
      html("div", { class: "stack" }, heading, picker),
      () => setUp().rules[kind] && !setUp().companion_deals && isReached(),
    );
  }

  /** @param {string} label @param {boolean} companion */
  function dealer(label, companion) {
    const choose = () => table.send({ type: "dealer", seed: companion ? freshSeed() : null, race: race.number() });
    return pressedWhile(button(label, choose), () => setUp().companion_deals === companion);
  }
  const dealt = liveContent(
    html("div", { class: "in-full" }),
    () => (setUp().companion_deals && isReached() ? setUp().cards : []),
    (cards) => html("div", { class: "dealt" }, cardRows(table.state, cards, board.squares)),
  );

  openDialog(
    _("Cards"),
    race.element,
    html("div", { class: "either" }, dealer(_("The companion deals"), true), dealer(_("Our own cards"), false)),
    html("p", { class: "aside" }, _("That holds from this race on.")),
    dealt,
    section("props", isProp, (picked) => _("Prop cards: {picked} of 5", { picked })),
    section("exotics", isExotic, (picked) =>
      _("Exotic finishes: {picked} of {wanted}", { picked, wanted: race.number() }),
    ),
  );
}
