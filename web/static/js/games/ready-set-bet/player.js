// One player's races, VIP cards, adjustments, phone and name.

import { openLiveDialog } from "../../dialog.js";
import { button, html, show, whenChanged } from "../../dom.js";
import { choice, field, form } from "../../forms.js";
import { colourNames } from "../../money.js";
import { request } from "../../requests.js";
import { _ } from "../../words.js";
import { vipNames } from "./bets.js";
import { raceChoice, raceTicks, shownRace } from "./races.js";
import { passName, playerWithPass } from "./seat.js";
import { openVipCard } from "./vip-cards.js";

export const nameInput = (value) => html("input", { name: "name", value, maxlength: 40, autocomplete: "off" });

function adjustment(state, adjust) {
  const race = raceChoice(_("For"), state.race.number, shownRace(state));
  const money = html("input", { type: "number", name: "amount", min: -9999, max: 9999, required: true });
  const note = html("input", { name: "note", maxlength: 200 });
  return form(
    () => adjust({ type: "adjust", amount: Number(money.value), note: note.value, race: race.number() }),
    race.element,
    field(_("Amount, + or −"), money),
    field(_("Note"), note),
    html("button", {}, _("Adjust the money")),
  );
}

function phoneCode(player) {
  const query = new URLSearchParams({ name: passName(player) });
  const link = html("a", { class: "aside seat-link" });
  request(`/page/seat?${query}`).then(
    ({ link: href }) => Object.assign(link, { href, textContent: href }),
    () => {},
  );
  return [
    html("p", {}, _("{name} scans this to place tokens from their own phone.", { name: player.name })),
    html("img", { class: "qr", src: `/page/seat.svg?${query}`, alt: _("The player's QR code") }),
    link,
  ];
}

export function openPlayer(table, opened) {
  const { seq: seen, number: game } = table.state;
  const player = opened.name;
  const now = () => (table.state.number === game ? playerWithPass(table.state, passName(opened)) : undefined);
  // Ticks show the table as it is now, and forms act on what it was when they were opened.
  const set = (command) => table.send({ ...command, player });
  const submit = (command) => set({ ...command, seen }).then((taken) => taken && dialog.close());
  const holds = (card, race) =>
    table.state.vip?.some((h) => h.player === player && h.card === card && h.race <= race && race <= h.last);
  const [name, cards] = [nameInput(player), html("div", { class: "stack" })];
  const vip = html(
    "div",
    { class: "stack" },
    html("h3", {}, _("VIP cards")),
    cards,
    button(_("Describe a VIP card"), () => openVipCard(table)),
  );

  const showCards = whenChanged((names) =>
    show(
      cards,
      names.map(([card, title]) =>
        raceTicks(
          table.state,
          title,
          (race) => holds(card, race),
          (race, held) => set({ type: "hold", card, held, race }),
        ),
      ),
    ),
  );

  function update() {
    if (!table.state.rerun && now()?.name !== player) return dialog.close();
    const { vip_cards: described, retired_cards: retired, set_ups: races } = table.state;
    vip.hidden = !races.some(({ rules }) => rules.vip);
    showCards([...Object.entries(vipNames()), ...[...described, ...retired].map(({ id, name }) => [id, name])]);
  }

  const dialog = openLiveDialog(
    player,
    update,
    phoneCode(opened),
    html("p", { class: "aside" }, _("A tick holds from that race on. A card drawn after race 1 counts from race 2.")),
    raceTicks(
      table.state,
      _("Plays in race"),
      (race) => table.state.set_ups?.[race - 1].players.includes(player),
      (race, present) => set({ type: "attend", present, race }),
    ),
    vip,
    html("h3", {}, _("Adjustment")),
    adjustment(table.state, submit),
    html("h3", {}, _("Name and colour")),
    choice(
      _("Colour"),
      colourNames(),
      () => now()?.colour,
      (colour) => set({ type: "edit-player", colour }),
    ),
    form(
      () => submit({ type: "edit-player", name: name.value }),
      field(_("Name"), name),
      html("button", {}, _("Save")),
    ),
    button(_("Remove"), () => submit({ type: "remove-player" })),
  );
}
