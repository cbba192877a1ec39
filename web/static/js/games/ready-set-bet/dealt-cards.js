// The cards that the companion has dealt, numbered as the slots of the printed board. Phones and the TV show the same.

/** @import { Report, Squares, State, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { liveContent } from "../../redraw.js";
import { _ } from "../../words.js";
import { betName, exoticNames, isExotic, isProp, printedSquares, propFace } from "./bets.js";

/** The real cards stay in the box, so these must say when each one wins. @returns {Record<string, string>} */
const exoticRules = () => ({
  "exotic:by-a-nose": _("2nd horse on 14"),
  "exotic:blow-out": _("2nd horse on 9 or less"),
  "exotic:tight-race": _("All on 6 or more"),
  "exotic:late-start": _("At least two on 3 or less"),
  "exotic:photo-finish": _("3rd horse on 12 or more"),
});

/** From 1 and from the left, or "" if the companion did not deal it. @param {State} state @param {number | undefined} race @param {string} bet */
export function slotOf({ set_ups: setUps }, race, bet) {
  const setUp = race ? setUps[race - 1] : undefined;
  return (setUp?.companion_deals && setUp.cards.filter(isProp(bet) ? isProp : isExotic).indexOf(bet) + 1) || "";
}

/** @param {State} state @param {string} bet @param {number} slot @param {ReadySetBet.Square} printed */
const card = (state, bet, slot, { times, penalty }) =>
  html(
    "span",
    { class: "dealt-card", "data-bet": bet, title: betName(bet) },
    html("i", { class: "slot" }, slot),
    html("span", { class: "name fit" }, exoticNames()[bet] ?? propFace(state, bet)),
    isExotic(bet) && html("span", { class: "rule fit" }, exoticRules()[bet]),
    html("span", { class: "price" }, html("b", {}, `${times}×`), html("i", {}, `−${penalty}`)),
  );

/** A row for the props and one for the exotic finishes. @param {State} state @param {readonly string[]} cards @param {Squares} squares */
export function cardRows(state, cards, squares) {
  /** @param {string} kind @param {string} heading @param {string[]} bets */
  const row = (kind, heading, bets) =>
    bets.length > 0 &&
    html(
      "span",
      { class: `dealt-row ${kind}`, "--cards": bets.length },
      html("span", { class: "kind-of-card fit" }, heading),
      bets.map((bet, index) => card(state, bet, index + 1, squares[bet][0])),
    );
  return [
    row("props", _("Props: the first horse must beat the others"), cards.filter(isProp)),
    row("exotics", _("Exotic finishes: where the horses stand at the end"), cards.filter(isExotic)),
  ];
}

/** The present race's, if the companion has dealt them. @param {State} state @param {Report} report */
export function dealtCards(state, report) {
  const { companion_deals: companionDeals, cards } = state.set_ups[state.race.number - 1];
  const squares = companionDeals && cards.length > 0 && printedSquares(report);
  return squares ? html("span", { class: "dealt" }, cardRows(state, cards, squares)) : false;
}

/** A phone's strip of them, which a tap enlarges. @param {Table} table */
export function createDealtCards(table) {
  function read() {
    const { race, set_ups: setUps } = table.state;
    const { companion_deals: companionDeals, cards } = setUps[race.number - 1];
    return companionDeals && !race.finished && cards.length > 0 && printedSquares(table.report) ? cards : null;
  }
  /** @param {HTMLElement} element */
  const following = (element) => liveContent(element, read, (cards) => cards && dealtCards(table.state, table.report));
  const enlarge = () =>
    openDialog(
      _("This race's cards"),
      following(html("div", { class: "in-full" })),
      html("p", { class: "aside" }, _("Bet on the board's empty slots, counted from the left.")),
    );
  return following(button("", enlarge, { class: "card-strip" }));
}
