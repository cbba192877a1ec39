// What pays: the betting board, the prop and exotic cards, and each player's account.

import { html } from "../../../dom.js";
import { fitting } from "../../../tv/fitting.js";
import { _ } from "../../../words.js";
import { accountPanels } from "../accounts.js";
import { exoticNames, isExotic, isProp, kindNames, outcomeNames, propFace, specialNames } from "../bets.js";
import { badge } from "./horses.js";

const PROPS_DEALT = 5;

function token({ players }, { player, value, overruled, late }) {
  const colour = players.find(({ name }) => name === player)?.colour;
  return html("b", { class: "token", "data-player": colour }, [...player][0], " ", value, (overruled || late) && "★");
}

// Once the race is run a square gives only the figure that counts: what it pays, or what it costs.
function figure({ times, penalty }, outcome) {
  const [pays, costs] = [`${times}×`, penalty ? `−${penalty}` : ""];
  return { won: pays, lost: costs || "0", void: outcomeNames().void }[outcome] ?? `${pays} ${costs}`;
}

function square(state, bet, index, printed, title) {
  const { outcomes, tokens, overruled, tied } = state.sheet;
  const outcome = outcomes?.[bet];
  const remark = overruled.includes(bet) ? _("overruled") : tied.includes(bet) && _("tie");
  const lying = tokens.filter((one) => one.bet === bet && one.square === index);
  return html(
    "div",
    { class: "square", "data-bet": bet, "data-outcome": outcome },
    title && fitting("p", "title", title),
    fitting(
      "p",
      "pays",
      html("b", {}, figure(printed, outcome)),
      remark && html("small", {}, remark),
      lying.map((one) => token(state, one)),
    ),
  );
}

function board(state, squares) {
  const kinds = Object.entries(kindNames());
  const squaresOf = (bet, title) => squares[bet].map((printed, index) => square(state, bet, index, printed, title));
  return [
    html(
      "div",
      { class: "grid" },
      html("span"),
      kinds.map(([kind, label]) => fitting("b", `kind ${kind}`, label)),
      state.horses.map(({ name }) => [badge(state, name), kinds.map(([kind]) => squaresOf(`${kind}:${name}`))]),
    ),
    html(
      "div",
      { class: "specials" },
      Object.entries(specialNames()).map(([bet, title]) => squaresOf(bet, title)),
    ),
  ];
}

export const boardScreen = (state, report, note) => ({
  name: "board",
  title: _("Lit squares pay"),
  note,
  seconds: 20,
  draw() {
    const squares = report("reports/board")?.squares;
    return html("div", { class: "board" }, squares && board(state, squares));
  },
});

// After a race any card may be on the table, unless the host has picked the full number of its kind.
function cardsToShow({ race, sheet, set_ups: setUps }, bets) {
  const { rules } = setUps[race.number - 1];
  const allOf = (isKind, used, wanted) => used && sheet.outcomes && sheet.cards.filter(isKind).length < wanted;
  const [props, exotics] = [allOf(isProp, rules.props, PROPS_DEALT), allOf(isExotic, rules.exotics, race.number)];
  const lies = (bet) => sheet.cards.includes(bet) || sheet.tokens.some((one) => one.bet === bet);
  return bets.filter((bet) => (isProp(bet) ? props || lies(bet) : isExotic(bet) && (exotics || lies(bet))));
}

export function cardsScreen(state, report) {
  const { rules } = state.set_ups[state.race.number - 1];
  const staked = state.sheet.tokens.some(({ bet }) => isProp(bet) || isExotic(bet));
  function draw() {
    const squares = report("reports/board")?.squares ?? {};
    const card = (bet) => square(state, bet, 0, squares[bet][0], exoticNames()[bet] ?? propFace(state, bet));
    const cards = cardsToShow(state, Object.keys(squares)).map(card);
    return html("div", { class: "cards paged", "data-few": cards.length <= 2 * PROPS_DEALT }, cards);
  }
  const title = state.sheet.outcomes ? _("Lit cards pay") : _("Cards on the table");
  return (rules.props || rules.exotics || staked) && { name: "cards", title, seconds: 12, draw };
}

// A TV only shows, whoever is signed in on it.
const AS_WATCHER = { isHost: false };

function accounts(players, sheet) {
  const element = html("div", { class: "ledgers paged" }, accountPanels(AS_WATCHER, players, sheet.accounts));
  for (const text of element.querySelectorAll("h3, li > span")) text.classList.add("fit");
  return element;
}

export const accountsScreen = ({ players, sheet }, note) =>
  sheet.accounts.length > 0 && {
    name: "accounts",
    title: _("The accounts"),
    note,
    draw: () => accounts(players, sheet),
  };
