// The sheet in which a player, or the host for them, gives the VIP card drawn for one race.

/** @import { Table, VipCard } from "../types.js" */
/** @import { Kind } from "./faces.js" */
import { ask, openDialog } from "../../../dialog.js";
import { button, html, randomId } from "../../../dom.js";
import { liveContent } from "../../../redraw.js";
import { _ } from "../../../words.js";
import { describing } from "./describing.js";
import { cardFace, deck, takenFor, vipName } from "./faces.js";

/** @param {Table} table @param {string} player @param {number} race @param {VipCard | null} card */
export const takeCard = (table, player, race, card) =>
  table.send(
    { type: "take-card", player, race, card, backdate: table.isHost },
    { words: `${player}: ${card ? vipName(card) : _("Take it back")}` },
  );

// Those that others describe meanwhile are left out, since they would move the keys from under a finger.
/** @param {VipCard[]} cards @param {(card: VipCard) => unknown} choose @param {Kind} [kind] */
function knownCards(cards, choose, kind) {
  // Leave to share has no figures, so its question shows the one card that there can be.
  const shown = kind ? cards.filter((card) => card.kind === kind && (kind !== "share" || card.name)) : cards;
  const keys = shown.map((card) => button(cardFace(card), () => choose(card), { class: "vip-card" }));
  return (
    shown.length > 0 && [
      html("h3", {}, _("Is it one of these?")),
      html("div", { class: "vip-known" }, keys),
      kind && html("p", { class: "vip-or" }, _("or a new one")),
    ]
  );
}

/** @param {Table} table @param {string} player @param {number} race @param {Kind} [kind] */
export function openPicker(table, player, race, kind) {
  /** @param {VipCard | null} card */
  const take = (card) => takeCard(table, player, race, card).then((taken) => taken && dialog.close());

  /** @param {VipCard} card */
  async function takeKnown(card) {
    const twice = table.state.vip.some(
      (held) => held.player === player && held.card === card.id && held.race !== race && held.last >= race,
    );
    const question = _("{name} holds this card already, and it counts in every race.", { name: player });
    if (!twice || (await ask(question, _("It is a second one")))) take(card);
  }

  const present = liveContent(
    html("div", { class: "stack vip-present" }),
    () => takenFor(table.state, player, race).map(({ card }) => card),
    (cards) =>
      cards.map((card) =>
        html(
          "div",
          { class: "vip-card" },
          cardFace(card),
          button(_("Take it back"), () => take(null)),
        ),
      ),
  );
  const questions = describing(table.state, (card) => take({ ...card, id: randomId() }), {
    kind,
    above: present,
    known: (chosen) => knownCards(deck(table.state), takeKnown, chosen),
  });
  const title = _("VIP card for race {number}", { number: race });
  const dialog = openDialog(player === table.seat ? title : `${player}: ${title}`, questions);
  dialog.classList.add("vip-sheet");
}
