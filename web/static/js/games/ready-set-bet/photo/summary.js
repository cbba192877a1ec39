// The whole photo with its tokens ringed, each player's tokens, and the key that books them.

/** @import { Scene } from "../types.js" */
import { button, html } from "../../../dom.js";
import { _, ngettext } from "../../../words.js";
import { colourOf, wholeBoard } from "./picture.js";
import { keyRow } from "./questions.js";

/** @param {Scene} scene */
function tallies({ table, review }) {
  const rows = review.tallies.map(({ name, values, waiting }) =>
    html(
      "li",
      { "data-player": colourOf(table.state, name) },
      html("bdi", {}, name),
      html("b", {}, values.join(" ") || "–", waiting && " …"),
    ),
  );
  return html("ul", { class: "tallies" }, rows);
}

/** @param {Scene} scene */
function remark({ review: { rings, differences, same_as: number }, turnTo }) {
  const held = rings.filter(({ fate }) => fate === "for-the-host").length;
  const hint = rings.length ? _("Tap a token or a square to change it.") : _("No tokens were found on this board.");
  const words = held ? ngettext("{count} token waits for the host.", "{count} tokens wait for the host.", held) : hint;
  const old = _("These tokens lie as in race {number}. Is this an old photo?", { number: number ?? 0 });
  const count = ngettext("{count} difference", "{count} differences", differences.length);
  const outcome = differences.every(({ taken }) => taken) ? _("the photo counts") : _("what is entered is kept");
  return [
    number
      ? html("p", { class: "photo-words", role: "alert" }, old)
      : (held > 0 || !differences.length) && html("p", { class: "aside" }, words),
    differences.length > 0 &&
      button(`${count}: ${outcome}`, () => turnTo({ difference: differences[0].id }), { class: "differences" }),
  ];
}

/** @param {Scene} scene @param {() => unknown} book */
export function summary(scene, book) {
  const { table, shown, review, turnTo } = scene;
  const count = review.rings.filter(({ fate }) => fate === "new").length;
  const label = count ? ngettext("Book {count} token", "Book {count} tokens", count) : _("Book it");
  const board = wholeBoard(table.state, shown, review, (ring, spot) =>
    turnTo({ ring: ring?.id ?? `added ${spot.join(" ")}`, spot }),
  );
  const nothing = shown.for_the_host ? _("Pass it to the host") : _("Nothing new: close");
  return [
    html("div", { class: "photo-view whole" }, board, tallies(scene)),
    remark(scene),
    keyRow(scene.back, scene.anotherPhoto, button(shown.booking ? label : nothing, book, { class: "primary book" })),
  ];
}
