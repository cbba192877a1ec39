// A tile for each printed part of the box. It shows whether the part is missing and who is at it, and opens its form.

/** @import { Child } from "../../types.js" */
/** @import { BoxPart, State, Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { dot } from "../../money.js";
import { live, liveContent, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { openPart } from "./box-forms.js";
import { copierOf, HORSES, isMissing, isOwnCopy, LOAN, RACES, titleOf, TRACK } from "./box-parts.js";
import { cardFacts, cardOf, playerNamed } from "./horses.js";

/** @param {Table} table @param {BoxPart} part @param {() => Child} [label] */
function tile(table, part, label = () => part.number ?? titleOf(part)) {
  const element = button("", () => openPart(table, part), { "data-part": part.part, "data-number": part.number });
  const read = () => [
    isMissing(table.state, part),
    copierOf(table, part),
    part.part === "horses" && cardOf(table.state, Number(part.number)),
  ];
  liveContent(element, read, () => {
    const copier = copierOf(table, part);
    return [label(), copier && dot(playerNamed(table.state, copier)?.colour)];
  });
  return live(element, () => {
    const [missing, name] = [isMissing(table.state, part), copierOf(table, part)];
    const state = name ? _("{name} is copying this.", { name }) : missing ? _("Not entered") : "✓";
    element.className = name ? "taken" : missing ? "missing" : isOwnCopy(table, part) ? "copied own" : "copied";
    element.title = `${titleOf(part)}: ${state}`;
    if (!element.closest(".picker")) element.setAttribute("aria-label", element.title);
  });
}

/** @param {State} state @param {number} number */
function cardInFull(state, number) {
  const card = cardOf(state, number);
  if (!card) return [number, html("small", {}, _("Not entered"))];
  return [html("bdi", {}, `${number}. ${card.name}`), html("small", {}, cardFacts(card))];
}

// With `inFull`, a horse's tile says all that was copied, for checking.
/** @param {Table} table */
export function boxTiles(table, { inFull = false } = {}) {
  const horses = HORSES.map((part) =>
    tile(table, part, inFull ? () => cardInFull(table.state, Number(part.number)) : undefined),
  );
  const track = shownWhile(tile(table, TRACK), () => inFull || !table.state.rules.on_board);
  return html(
    "div",
    { class: "stack tight box-tiles" },
    html("h3", {}, _("Horse cards")),
    html("div", { class: inFull ? "picker" : "sevens" }, horses),
    html("h3", {}, _("Race programme")),
    html(
      "div",
      { class: "keys" },
      RACES.map((part) => tile(table, part)),
    ),
    html("div", { class: "keys worded" }, track, tile(table, LOAN)),
  );
}
