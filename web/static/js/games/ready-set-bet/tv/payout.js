// What pays: the betting board, the prop and exotic cards, and each player's account.

/** @import { Child } from "../../../types.js" */
/** @import { Report, Squares, State } from "../types.js" */
import { html } from "../../../dom.js";
import { fitting } from "../../../tv/fitting.js";
import { _ } from "../../../words.js";
import { accountPanels } from "../accounts.js";
import { exoticNames, isExotic, isProp, kindNames, outcomeNames, propFace, specialNames } from "../bets.js";
import { slotOf } from "../dealt-cards.js";
import { badge } from "./horses.js";

const PROPS_DEALT = 5;

/** @param {State} state @param {ReadySetBet.Token} token */
export function token({ players }, { player, value, overruled, late }) {
  const colour = players.find(({ name }) => name === player)?.colour;
  return html(
    "b",
    { class: "token", "data-player": colour },
    html("small", {}, [...player][0]),
    value,
    (overruled || late) && "★",
  );
}

// Once the race is run a square gives only the figure that counts: what it pays, or what it costs.
/** @param {ReadySetBet.Square} printed @param {"won" | "lost" | "void"} [outcome] */
function figure({ times, penalty }, outcome) {
  const [pays, costs] = [`${times}×`, penalty ? `−${penalty}` : ""];
  return outcome ? { won: pays, lost: costs || "0", void: outcomeNames().void }[outcome] : `${pays} ${costs}`;
}

/** @param {State} state @param {string} bet @param {number} index @param {ReadySetBet.Square} printed @param {Child} [title] */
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

/** @param {State} state @param {Squares} squares */
function board(state, squares) {
  const kinds = Object.entries(kindNames());
  /** @param {string} bet @param {string} [title] */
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

/** @param {State} state @param {Report} report @param {string} note */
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
/** @param {State} state @param {string[]} bets */
function cardsToShow({ race, sheet, set_ups: setUps }, bets) {
  const { rules, companion_deals: companionDeals } = setUps[race.number - 1];
  /** @param {(bet: string) => boolean} isKind @param {boolean} used @param {number} wanted */
  const allOf = (isKind, used, wanted) => used && sheet.outcomes && sheet.cards.filter(isKind).length < wanted;
  const [props, exotics] = [allOf(isProp, rules.props, PROPS_DEALT), allOf(isExotic, rules.exotics, race.number)];
  /** @param {string} bet */
  const lies = (bet) => sheet.cards.includes(bet) || sheet.tokens.some((one) => one.bet === bet);
  const shown = bets.filter((bet) => (isProp(bet) ? props || lies(bet) : isExotic(bet) && (exotics || lies(bet))));
  return companionDeals ? [...new Set([...sheet.cards, ...shown])] : shown;
}

/** @param {State} state @param {Report} report */
export function cardsScreen(state, report) {
  const { rules } = state.set_ups[state.race.number - 1];
  const staked = state.sheet.tokens.some(({ bet }) => isProp(bet) || isExotic(bet));
  function draw() {
    const squares = report("reports/board")?.squares ?? {};
    /** @param {string} bet */
    function card(bet) {
      const element = square(state, bet, 0, squares[bet][0], exoticNames()[bet] ?? propFace(state, bet));
      element.append(html("i", { class: "slot" }, slotOf(state, state.race.number, bet)));
      return element;
    }
    const cards = cardsToShow(state, Object.keys(squares))
      .filter((bet) => bet in squares)
      .map(card);
    return html("div", { class: "cards paged", "data-few": cards.length <= 2 * PROPS_DEALT }, cards);
  }
  const title = state.sheet.outcomes ? _("Lit cards pay") : _("Cards on the table");
  return (rules.props || rules.exotics || staked) && { name: "cards", title, seconds: 12, draw };
}

/** @param {State} state */
function accounts({ players, sheet }) {
  const element = html("div", { class: "ledgers paged" }, accountPanels(players, sheet.accounts));
  for (const text of element.querySelectorAll("h3, li > span")) text.classList.add("fit");
  return element;
}

/** @param {State} state @param {string} note */
export const accountsScreen = (state, note) =>
  state.sheet.accounts.length > 0 && {
    name: "accounts",
    title: _("The accounts"),
    note,
    draw: () => accounts(state),
  };
