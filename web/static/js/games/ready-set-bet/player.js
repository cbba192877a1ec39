// One player's races, VIP cards, adjustments, phone and name.

/** @import { State, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { choice, field, form } from "../../forms.js";
import { colourNames } from "../../money.js";
import { live, liveContent, shownWhile } from "../../redraw.js";
import { request } from "../../requests.js";
import { _ } from "../../words.js";
import { vipNames } from "./bets.js";
import { shownRace } from "./open-sheet.js";
import { raceChoice, raceTicks } from "./races.js";
import { passName, playerWithPass } from "./seat.js";
import { openVipCard } from "./vip-cards.js";

/** @param {string} value */
export const nameInput = (value) => html("input", { name: "name", value, maxlength: 40, autocomplete: "off" });

/** @param {State} state @param {(entry: { amount: number, note: string, race: number }) => unknown} adjust */
function adjustment(state, adjust) {
  const shown = shownRace(state);
  const race = raceChoice(_("For"), state.race.number, () => shown);
  const money = html("input", { type: "number", name: "amount", min: -9999, max: 9999, required: true });
  const note = html("input", { name: "note", maxlength: 200 });
  return form(
    () => adjust({ amount: Number(money.value), note: note.value, race: race.number() }),
    race.element,
    field(_("Amount, + or −"), money),
    field(_("Note"), note),
    html("button", {}, _("Adjust the money")),
  );
}

/** @param {ReadySetBet.Player} player */
function phoneCode(player) {
  const query = new URLSearchParams({ name: passName(player) });
  const link = html("a", { class: "aside seat-link" });
  /** @type {Promise<{ link: string }>} */
  const answer = request(`/page/seat?${query}`);
  answer.then(
    ({ link: href }) => Object.assign(link, { href, textContent: href }),
    () => {},
  );
  return [
    html("p", {}, _("{name} scans this to place tokens from their own phone.", { name: player.name })),
    html("img", { class: "qr", src: `/page/seat.svg?${query}`, alt: _("The player's QR code") }),
    link,
  ];
}

/** @param {Table} table @param {string} player */
function vipCards(table, player) {
  /** @param {string} card @param {number} race */
  const holds = (card, race) =>
    table.state.vip.some((h) => h.player === player && h.card === card && h.race <= race && race <= h.last);
  function read() {
    const { vip_cards: described, retired_cards: retired } = table.state;
    return [...Object.entries(vipNames()), ...[...described, ...retired].map(({ id, name }) => [id, name])];
  }
  const cards = liveContent(html("div", { class: "stack" }), read, (names) =>
    names.map(([card, title]) =>
      raceTicks(
        table.state,
        title,
        (race) => holds(card, race),
        (race, held) => table.send({ type: "hold", player, card, held, race }),
      ),
    ),
  );
  const describe = button(_("Describe a VIP card"), () => openVipCard(table));
  const element = html("div", { class: "stack" }, html("h3", {}, _("VIP cards")), cards, describe);
  return shownWhile(element, () => table.state.set_ups.some(({ rules }) => rules.vip));
}

/** @param {Table} table @param {ReadySetBet.Player} opened */
export function openPlayer(table, opened) {
  const { seq: seen, number: game } = table.state;
  const player = opened.name;
  const now = () => (table.state.number === game ? playerWithPass(table.state, passName(opened)) : undefined);
  // Ticks show the table as it is now, and forms act on what it was when they were opened.
  /** @param {ReadySetBet.Command} command */
  const submit = (command) => table.send({ ...command, seen }).then((taken) => taken && dialog.close());
  const name = nameInput(player);

  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    player,
    phoneCode(opened),
    html("p", { class: "aside" }, _("A tick holds from that race on. A card drawn after race 1 counts from race 2.")),
    raceTicks(
      table.state,
      _("Plays in race"),
      (race) => table.state.set_ups[race - 1].players.includes(player),
      (race, present) => table.send({ type: "attend", player, present, race }),
    ),
    vipCards(table, player),
    html("h3", {}, _("Adjustment")),
    adjustment(table.state, (entry) => submit({ type: "adjust", player, ...entry })),
    html("h3", {}, _("Name and colour")),
    choice(
      _("Colour"),
      colourNames(),
      () => now()?.colour,
      (colour) => table.send({ type: "edit-player", player, colour }),
    ),
    form(
      () => submit({ type: "edit-player", player, name: name.value }),
      field(_("Name"), name),
      html("button", {}, _("Save")),
    ),
    button(_("Remove"), () => submit({ type: "remove-player", player })),
  );
  live(dialog, () => !table.state.rerun && now()?.name !== player && dialog.close());
}
