// The VIP cards that the companion remembers. The host corrects them here, and saves or imports them as a file.

/** @import { Table, VipCard } from "../types.js" */
import { ask, openDialog } from "../../../dialog.js";
import { button, html, randomId, show } from "../../../dom.js";
import { field, form } from "../../../forms.js";
import { liveContent } from "../../../redraw.js";
import { explain, Refusal, request } from "../../../requests.js";
import { _ } from "../../../words.js";
import { describing } from "./describing.js";
import { cardFace, vipName } from "./faces.js";

// With no `card`, it is a new one.
/** @param {Table} table @param {VipCard} [card] */
function openCard(table, card) {
  const { id, name } = card ?? { id: randomId(), name: "" };
  const stored = () => JSON.stringify(table.state.vip_cards.find((other) => other.id === id));
  const [seen, opened] = [table.state.seq, stored()];

  // Others may describe other cards meanwhile. Only a change to this one is a reason to refuse.
  /** @param {VipCard[]} described */
  async function save(...described) {
    const { seq, vip_cards: others } = table.state;
    const cards = stored()
      ? others.flatMap((other) => (other.id === id ? described : other))
      : [...others, ...described];
    if (await table.send({ type: "vip-cards", cards, seen: stored() === opened ? seq : seen })) dialog.close();
  }

  async function remove() {
    if (await ask(_("Later games will not know this card. Whoever holds it now keeps it."), _("Remove"))) save();
  }

  const questions = () => describing(table.state, (anew) => save({ ...anew, id, name: anew.name || name }));
  const box = html("input", { name: "name", value: name, maxlength: 40, autocomplete: "off" });
  const content = html("div", { class: "stack" });
  show(
    content,
    card
      ? [
          html("div", { class: "vip-card" }, cardFace(card)),
          button(_("Change what it does"), () => show(content, questions())),
          html("p", { class: "aside" }, _("A change settles this whole game again, for all who hold the card.")),
          form(
            () => save({ ...card, name: box.value.trim() }),
            field(_("Its name, if you like"), box),
            html("div", { class: "either" }, button(_("Remove"), remove), html("button", {}, _("Save"))),
          ),
        ]
      : questions(),
  );
  const dialog = openDialog(card?.name ? vipName(card) : _("VIP card"), content);
  dialog.classList.add("vip-sheet");
}

/** @param {Table} table @param {File} file @returns {Promise<string>} */
async function importDeck(table, file, path = "/api/files") {
  const before = table.state.vip_cards.length;
  try {
    /** @type {ReadySetBet.State} */
    const { vip_cards: after } = await request(path, file);
    return `${_("Imported.")} ${_("New cards: {count}.", { count: after.length - before })}`;
  } catch (error) {
    if (!(error instanceof Refusal && error.overrulable)) return `${_("Nothing was changed.")} ${explain(error)}`;
    const agreed = await ask(error.message, _("Import"));
    return agreed ? importDeck(table, file, "/api/files?overrule=true") : _("Nothing was changed.");
  }
}

/** @param {Table} table */
export function openDeck(table) {
  const verdict = html("p", { role: "alert" });
  const chooser = html("input", { type: "file", accept: ".json,.txt", hidden: true });
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (file) verdict.textContent = await importDeck(table, file);
    chooser.value = "";
  };
  const saving = { class: "button", href: "/api/files/vip-deck.json", download: "vip-deck.json" };
  const cards = liveContent(
    html("div", { class: "vip-known" }),
    () => ({ own: table.state.vip_cards, known: table.state.known_cards }),
    ({ own, known }) => [
      own.map((card) => button(cardFace(card), () => openCard(table, card), { class: "vip-card" })),
      known.map((card) => html("div", { class: "vip-card" }, cardFace(card))),
    ],
  );
  openDialog(
    _("The deck"),
    html("p", { class: "aside" }, _("Each card that a player enters is remembered for later games.")),
    html(
      "div",
      { class: "vip-tools" },
      button(_("Add a card"), () => openCard(table)),
      html("a", saving, _("Save as a file")),
      button(_("Import"), () => chooser.click()),
    ),
    chooser,
    verdict,
    cards,
  );
}
