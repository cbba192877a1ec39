// The host's keys in a race: the trot die, a trot card's effect, blocking, and the ways back.

/** @import { Send, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { html } from "../../dom.js";
import { field, form } from "../../forms.js";
import { key } from "../../keys.js";
import { signed } from "../../money.js";
import { live, liveText, pressedWhile, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { isFollowed } from "./drivers.js";

/** @typedef {{ roll: number, horse?: string, card?: V65.LogEntry["card"] }} Throw */

/** @param {(trot: number) => unknown} press */
export const trotKeys = (press) => [2, 3, 4, 5].map((trot) => key(trot, () => press(trot), { class: "trot" }));

/**
 * Each sets one part of the card and keeps the other, and 0 clears both. None toggles.
 * @param {Table} table @param {() => Throw} throwOf The one that the keys are for, with its card so far.
 * @param {Send} send
 */
export function cardKeys(table, throwOf, send) {
  /** @param {number} by @param {Throw} meant @param {{ seen?: number }} when */
  const move = (by, { roll, card } = throwOf(), when = {}) =>
    send({ type: "card", roll, by, effect: by ? card?.[1] : null, ...when });
  /** @param {"miss" | "out"} effect */
  function affect(effect, { roll, card } = throwOf()) {
    return send({ type: "card", roll, by: card?.[0] ?? 0, effect });
  }
  function other() {
    const [seen, meant] = [table.state.seq, throwOf()];
    const by = html("input", { name: "by", type: "number", min: -99, max: 99, required: true });
    const submit = () => (dialog.close(), move(Number(by.value), meant, { seen }));
    /** @type {HTMLDialogElement} */
    const dialog = openDialog(
      _("Trot card"),
      form(submit, field(_("Fields, + or −"), by), html("button", { class: "primary" }, _("Save"))),
    );
  }
  /** @param {number} by */
  function fieldsKey(by) {
    const isEntered = ({ card } = throwOf()) => card?.[0] === by && (by || !card[1]);
    return pressedWhile(
      key(signed(by), () => move(by)),
      isEntered,
    );
  }
  /** @param {string} label @param {"miss" | "out"} effect */
  const effectKey = (label, effect) =>
    pressedWhile(
      key(label, () => affect(effect)),
      () => throwOf().card?.[1] === effect,
    );
  return [
    html("div", { class: "keys" }, [-3, -2, -1, 0, 1, 2, 3].map(fieldsKey)),
    html(
      "div",
      { class: "keys worded" },
      key(_("Other"), other),
      effectKey(_("Miss a turn"), "miss"),
      effectKey(_("Disqualified"), "out"),
    ),
  ];
}

/** @param {string} horse @param {boolean} isDue */
export const cardHeading = (horse, isDue) =>
  isDue ? _("Draw a trot card for {horse}", { horse }) : _("On a 1 or a 6: trot card for {horse}", { horse });

/**
 * A field less for blocking or a wide bend, and a field more for a held card.
 * @param {Table} table @param {() => Throw | undefined} throwOf The one whose move they change.
 */
export function blockingKeys(table, throwOf) {
  /** @param {string} label @param {number} by */
  function nudge(label, by) {
    const press = ({ horse, roll } = throwOf() ?? { roll: 0 }) =>
      horse && table.send({ type: "adjust", horse, by, roll }, { again: true });
    const element = key([html("b", {}, signed(by)), " ", label], press, { class: "blocking" });
    return live(element, () => (element.disabled = !throwOf()?.horse));
  }
  return [nudge(_("Blocked"), -1), nudge(_("Extra"), 1)];
}

/** @param {Table} table */
export function createKeypad(table) {
  const unsaved = () => table.outbox.items().filter(({ body, final }) => body.type === "roll" && !final);
  // The throw that was tapped last, and the place that it is to have in the log.
  /** @type {{ id?: string, roll: number }} */
  let tapped = { roll: 0 };
  // While the table does not show it, a card that follows must not go to the throw before.
  const isAhead = () =>
    tapped.roll > table.state.race.log.length && unsaved().some(({ body }) => body.id === tapped.id);
  /** @param {number} trot */
  function throwDie(trot) {
    const roll = (isAhead() ? tapped.roll : table.state.race.log.length) + 1;
    table.send({ type: "roll", trot });
    tapped = { id: unsaved().at(-1)?.body.id, roll };
  }

  const lastRoll = () => (isAhead() ? tapped.roll : table.state.race.log.length);
  const isDue = () => !isAhead() && table.state.race.cards_due.length > 0;
  function throwOf() {
    const { log, cards_due: due } = table.state.race;
    const roll = (isDue() && due.at(-1)) || lastRoll();
    return { roll, ...log.at(roll - 1) };
  }
  const heading = liveText(html("h2"), () => {
    const { horse } = throwOf();
    if (isAhead()) return _("Trot card for your last throw");
    return horse ? cardHeading(horse, isDue()) : _("Press what the trot die shows.");
  });
  const card = html("fieldset", { class: "trot-card" }, heading, cardKeys(table, throwOf, table.send));
  const strike = key(_("Not a move"), () => table.send({ type: "strike", roll: lastRoll() }));
  const element = html(
    "section",
    { class: "trot-keys", "aria-label": _("Keypad") },
    shownWhile(html("div", { class: "keys" }, trotKeys(throwDie)), () => table.state.preferences.rolls !== "companion"),
    card,
    html(
      "div",
      { class: "keys worded" },
      blockingKeys(table, () => ({ roll: lastRoll(), ...table.state.race.log[lastRoll() - 1] })),
      key(_("Skip this horse"), () => table.send({ type: "skip" }, { again: true })),
      strike,
      key(_("Undo"), () => table.send({ type: "undo" })),
    ),
  );
  live(card, () => {
    card.disabled = strike.disabled = !lastRoll();
    card.classList.toggle("due", isDue());
  });
  return shownWhile(element, () => isFollowed(table.state));
}
