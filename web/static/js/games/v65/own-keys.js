// A player's keys in a race: four big ones when it is their throw, and then that throw's card, blocking and slips.

/** @import { Table } from "./types.js" */
import { ask, openDialog } from "../../dialog.js";
import { html, whenChanged } from "../../dom.js";
import { key, rest } from "../../keys.js";
import { colourNames } from "../../money.js";
import { live, liveText, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { isFollowed, isOwn, ownTurn } from "./drivers.js";
import { present, trotterNamed } from "./horses.js";
import { blockingKeys, cardHeading, cardKeys, trotKeys } from "./keypad.js";

// When a player's turn ends, a card or their next horse's keys come under the finger. A tap so soon is for neither.
/** @param {Table} table @param {HTMLElement} page */
export function followOwnTurn(table, page) {
  let wasOwn = false;
  const turnChanged = whenChanged((/** @type {string | null} */ turn) => {
    if (turn) scrollTo(0, 0); // they may have been reading their account
    if (wasOwn) rest(page);
    wasOwn = Boolean(turn);
  });
  live(page, () => {
    turnChanged(ownTurn(table));
    page.classList.toggle("throwing", wasOwn);
    page.classList.toggle("carding", Boolean(ownLastThrow(table)));
  });
}

/** @param {Table} table */
export function createOwnThrow(table) {
  /** @param {number} trot */
  function throwDie(trot) {
    const { turn: horse, log } = table.state.race;
    table.send({ type: "roll", trot, horse, as_roll: log.length + 1 }, { again: false });
  }
  const heading = html("h2", {}, _("Press what the trot die shows."));
  const element = html("section", { class: "own-throw" }, heading, trotKeys(throwDie));
  return shownWhile(element, () => ownTurn(table));
}

// The player's latest throw, until its horse is home or is to throw again.
/** @param {Table} table */
function ownLastThrow(table) {
  const { fresh_rolls: rolls, log, order, turn } = table.state.race;
  const own = rolls.map((roll) => ({ roll, ...log[roll - 1] })).filter(({ horse }) => isOwn(table, horse));
  const last = own.at(-1);
  const isOver = !last || order.includes(last.horse) || (last.horse === turn && ownTurn(table));
  return isFollowed(table.state) && !isOver ? last : undefined;
}

/** @param {Table} table */
function openWrongNumber(table) {
  const [seen, { roll, horse }] = [table.state.seq, present(ownLastThrow(table))];
  const keys = trotKeys((trot) => (dialog.close(), table.send({ type: "correct", roll, trot, seen })));
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    horse,
    html("p", {}, _("Press what the trot die shows.")),
    html("div", { class: "keys" }, keys),
  );
}

/** @param {Table} table */
async function declareHome(table) {
  const [seen, { horse }] = [table.state.seq, present(ownLastThrow(table))];
  const pawn = colourNames()[trotterNamed(table.state, horse).colour];
  if (await ask(_("Is {pawn} over the line?", { pawn }), _("Home"))) table.send({ type: "home", horse, seen });
}

/** @param {Table} table */
export function createOwnCard(table) {
  const last = () => ownLastThrow(table);
  const isDue = () => table.state.race.cards_due.includes(last()?.roll ?? 0);
  const card = html(
    "fieldset",
    { class: "trot-card" },
    liveText(html("h2"), () => cardHeading(last()?.horse ?? "", isDue())),
    cardKeys(table, () => last() ?? { roll: 0 }, table.send),
  );
  const home = key(_("Home"), () => declareHome(table));
  const element = html(
    "section",
    { class: "trot-keys own-card", "aria-label": _("Keypad") },
    card,
    html(
      "div",
      { class: "keys worded" },
      blockingKeys(table, last),
      key(_("Wrong number"), () => openWrongNumber(table)),
      home,
    ),
  );
  live(card, () => {
    card.classList.toggle("due", isDue());
    home.disabled = table.state.race.arriving.length > 0; // that question comes first
  });
  return shownWhile(element, last);
}
