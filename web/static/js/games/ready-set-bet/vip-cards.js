// The owner's own VIP cards, each described once from a few plain kinds.

/** @import { State, Table, VipCard } from "./types.js" */
import { ask, openDialog } from "../../dialog.js";
import { button, html, randomId, show } from "../../dom.js";
import { clearNote } from "../../field-errors.js";
import { field, form, select } from "../../forms.js";
import { liveContent } from "../../redraw.js";
import { _ } from "../../words.js";
import { horseSelect } from "./horses.js";

/**
 * What a card of any kind may say.
 * @typedef {Partial<Omit<ReadySetBet.ExtraToken, "kind"> & Omit<ReadySetBet.OnTotal, "kind"> &
 *   Omit<ReadySetBet.OnPlaces, "kind"> & Omit<ReadySetBet.EachBet, "kind">>} Figures
 */
/** @typedef {Exclude<keyof Figures, "id" | "name" | "totals" | "horse">} NumberName */

const kindNames = () => ({
  token: _("An extra token"),
  share: _("Leave to share a square"),
  total: _("Money on a rolled total"),
  "side-bet": _("A side bet on places"),
  "each-bet": _("More or less on each bet"),
  "each-race": _("A sum each race"),
});

// Each of these gives a field's `element`, and how to `read` it.
/** @param {Figures} card @param {NumberName} name @param {string} label @param {number} min @param {number} max */
function figure(card, name, label, min, max, required = true) {
  const input = html("input", { type: "number", name, min, max, required, value: card[name] });
  return { name, element: field(label, input), read: () => Number(input.value) };
}

/** @param {Figures} card */
function totals(card) {
  const boxes = Array.from({ length: 11 }, (_unused, index) =>
    html("input", { type: "checkbox", name: "totals", value: index + 2, checked: !!card.totals?.includes(index + 2) }),
  );
  const read = () => boxes.filter((box) => box.checked).map((box) => Number(box.value));
  const require = () => boxes[0].setCustomValidity(read().length ? "" : _("Tick at least one total."));
  require();
  const ticks = boxes.map((box) => field(box.value, box));
  const look = { class: "race-ticks totals", role: "group", "aria-label": _("Totals"), onchange: require };
  const element = html("div", look, html("span", {}, _("Totals")), ticks);
  element.addEventListener("change", () => clearNote(element));
  return { name: "totals", element, read };
}

/** @param {State} state @param {Figures} card */
function horse(state, card) {
  const control = horseSelect(state, _("Holder's pick"), card.horse);
  return { name: "horse", element: field(_("Horse"), control), read: () => control.value || null };
}

/** @param {VipCard["kind"]} kind @param {State} state @param {Figures} card */
function fieldsOf(kind, state, card) {
  /** @param {NumberName} name @param {string} label @param {number} min @param {boolean} [required] */
  const money = (name, label, min, required) => figure(card, name, label, min, 999, required);
  return {
    token: () => [
      figure(card, "value", _("Token value"), 1, 99),
      money("penalty", _("Its own penalty, on top of the square's"), 0, false),
    ],
    share: () => [],
    total: () => [totals(card), money("amount", _("Each time, + or −"), -999)],
    "side-bet": () => [
      horse(state, card),
      figure(card, "best", _("Wins from place"), 1, 9),
      figure(card, "worst", _("Down to place"), 1, 9),
      money("gain", _("Pays if it wins"), 0),
      money("penalty", _("Costs if it loses"), 0, false),
    ],
    "each-bet": () => [
      money("won", _("On each won bet, + or −"), -999, false),
      money("lost", _("On each lost bet, + or −"), -999, false),
    ],
    "each-race": () => [money("amount", _("Amount, + or −"), -999)],
  }[kind]();
}

/** @param {Table} table @param {Figures & Pick<VipCard, "id" | "kind">} card */
export function openVipCard(table, card = { id: randomId(), kind: "token" }) {
  const stored = () => JSON.stringify(table.state.vip_cards.find(({ id }) => id === card.id));
  const [seen, opened] = [table.state.seq, stored()];
  const name = html("input", { name: "name", value: card.name, maxlength: 40, required: true, autocomplete: "off" });
  const kind = select(kindNames(), card.kind, showFields, { name: "kind" });
  const slot = html("div", { class: "stack" });
  /** @type {ReturnType<typeof fieldsOf>} */
  let fields = [];

  /** @param {VipCard["kind"]} chosen */
  function showFields(chosen) {
    fields = fieldsOf(chosen, table.state, chosen === card.kind ? card : {});
    show(
      slot,
      fields.map(({ element }) => element),
    );
  }

  // Others may describe other cards meanwhile. Only a change to this one is a reason to refuse.
  /** @param {VipCard[]} described */
  async function save(...described) {
    const { seq, vip_cards: others } = table.state;
    const cards = stored()
      ? others.flatMap((other) => (other.id === card.id ? described : other))
      : [...others, ...described];
    if (await table.send({ type: "vip-cards", cards, seen: stored() === opened ? seq : seen })) dialog.close();
  }

  async function remove() {
    if (await ask(_("Later games will not know this card. Whoever holds it now keeps it."), _("Remove"))) save();
  }

  function submit() {
    const figures = Object.fromEntries(fields.map(({ name, read }) => [name, read()]));
    save(/** @type {VipCard} */ ({ id: card.id, name: name.value, kind: kind.value, ...figures }));
  }

  showFields(card.kind);
  const dialog = openDialog(
    card.name ?? _("Describe a VIP card"),
    html("p", { class: "aside" }, _("Copy what your card says. It is remembered for later games.")),
    form(
      submit,
      field(_("Card's name"), name),
      html("label", { class: "stack" }, html("span", {}, _("What it gives")), kind),
      slot,
      html("button", { class: "primary" }, _("Save")),
    ),
    opened && button(_("Remove"), remove),
  );
}

/** @param {Table} table */
export function openVipCards(table) {
  const list = liveContent(
    html("div", { class: "stack" }),
    () => table.state.vip_cards,
    (cards) =>
      cards.map((card) =>
        button([html("bdi", {}, card.name), ` · ${kindNames()[card.kind]}`], () => openVipCard(table, card)),
      ),
  );
  openDialog(
    _("VIP cards"),
    html(
      "p",
      { class: "aside" },
      _("Two cards are known already. Describe the others, and tick them under a player's name."),
    ),
    list,
    button(_("Describe a VIP card"), () => openVipCard(table), { class: "primary" }),
  );
}
