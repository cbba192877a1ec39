// A race on the board: a big key for each horse, which the host taps as it comes home. Others see the same list.

/** @import { Named, Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { key } from "../../keys.js";
import { live, liveContent, liveText, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { ownerOf } from "./drivers.js";
import { openHorse } from "./field.js";
import { hosts } from "./seat.js";

/** @param {Table} table @param {Named & { owner?: string | null }} runner @param {number} lane */
function createRow(table, { name: horse, colour, owner }, lane) {
  const place = () => table.state.race.order.indexOf(horse) + 1;
  const isOut = () => table.state.race.trotters[lane].out;
  const content = [
    html("b", { class: "lane-number", "data-player": colour }, lane + 1),
    html("span", {}, html("bdi", {}, horse), owner && html("bdi", { class: "owner" }, owner)),
    liveText(html("b", { class: "place" }), () =>
      isOut() ? _("out") : place() ? _("no. {place}", { place: place() }) : "",
    ),
  ];
  const mend = () => openHorse(table, lane);
  const tapped = () => (place() || isOut() ? mend() : table.send({ type: "home", horse }));
  const look = { class: "finisher", "data-player": colour };
  const row = html(
    "li",
    { "data-horse": horse },
    hosts(table)
      ? [key(content, tapped, look), button("…", mend, { class: "round", "aria-label": `${horse} …` })]
      : html("div", look, content),
  );
  return live(row, () => {
    row.classList.toggle("done", place() > 0 || isOut());
    row.dataset.place = String(place());
  });
}

/** @param {Table} table */
export function createFinishKeys(table) {
  function heading() {
    const place = table.state.race.order.length + 1;
    if (!hosts(table)) return _("The race is on the board.");
    return place === 1 ? _("Tap the winner when it is home") : _("Who is no. {place}?", { place });
  }
  // They keep their lanes, so that no key moves under a finger.
  const runners = () =>
    table.state.race.trotters.map(({ name, colour }) => ({ name, colour, owner: ownerOf(table.state, name) }));
  const element = html(
    "section",
    { class: "finish-keys", "aria-label": _("Finishing order") },
    html(
      "div",
      { class: "line" },
      liveText(html("h2"), heading),
      hosts(table) && key(_("Undo"), () => table.send({ type: "undo" })),
    ),
    liveContent(html("ol"), runners, (all) => all.map((runner, lane) => createRow(table, runner, lane))),
  );
  return shownWhile(element, () => table.state.race.on_board && table.state.race.status === "running");
}
