// The horses in lane order, each of which can be adjusted, declared home or disqualified at any time.

/** @import { Command, Form, Named, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { field } from "../../forms.js";
import { light } from "../../lights.js";
import { live, liveContent, liveText, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { entersFor, isFollowed } from "./drivers.js";
import { pawnAndName } from "./horses.js";
import { formInRace, lengthInput } from "./line-up.js";
import { hosts } from "./seat.js";

/** @param {Table} table @param {number} lane */
export function openHorse(table, lane) {
  const { seq: seen, race, field: running } = table.state;
  const { name: horse, out } = race.trotters[lane];
  const place = race.order.indexOf(horse) + 1;
  const wasLeft = race.status === "finished" && place === race.order.length; // the last one need not come home
  /** @param {Command} command */
  const act = (command) => () => (dialog.close(), table.send({ ...command, seen }));
  /** @param {number} other */
  const placed = (other) =>
    other !== place && button(_("Home in place {place}", { place: other }), act({ type: "home", horse, place: other }));
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    horse,
    !place && button(_("Home"), act({ type: "home", horse }), { class: "primary" }),
    place > 0 && !wasLeft && button(_("Not home yet"), act({ type: "not-home", horse }), { class: "primary" }),
    hosts(table) && [
      out
        ? button(_("Not disqualified"), act({ type: "reinstate", horse }))
        : button(_("Disqualified"), act({ type: "disqualify", horse })),
      race.order.map((_other, index) => placed(index + 1)),
      field(_("Form"), formInRace(table, running[lane])),
    ],
  );
}

// A player may take back only the latest finish, and pass no horse that waits at the line.
/** @param {V65.Race} race @param {V65.Trotter} trotter */
const isForItsOwner = ({ order, arriving }, { name, out }) =>
  !out && (order.includes(name) ? order.at(-1) === name : (arriving[0] ?? name) === name);

/** @param {V65.Race} race @param {number} lane */
function standing({ trotters, order }, lane) {
  const { name, progress, out, misses } = trotters[lane];
  const place = order.indexOf(name) + 1;
  return out ? _("out") : place ? _("no. {place}", { place }) : `${misses ? "❚❚ " : ""}${progress}`;
}

/** @param {Table} table @param {Named & { form: Form }} trotter @param {number} lane */
function createRow(table, trotter, lane) {
  const horse = trotter.name;
  /** @param {string} sign @param {() => unknown} act */
  const control = (sign, act) =>
    button([html("span", { class: "unseen" }, `${horse} `), sign], act, { class: "round" });
  /** @param {string} sign @param {number} by */
  const nudge = (sign, by) => control(sign, () => table.send({ type: "adjust", horse, by }, { again: true }));
  const [nudges, more] = [[nudge("−1", -1), nudge("+1", 1)], control("…", () => openHorse(table, lane))];
  const form = html("small", {}, ` (${trotter.form})`);
  const row = html(
    "li",
    { class: "line", "data-horse": horse },
    html("span", {}, light(table.state, horse), `${lane + 1} `, pawnAndName(trotter), form),
    liveText(html("b"), () => standing(table.state.race, lane)),
    nudges,
    more,
  );
  return live(row, () => {
    const { race } = table.state;
    const mayEnter = entersFor(table, horse);
    const mayMove = mayEnter && !race.on_board && (hosts(table) || !race.order.includes(horse));
    row.classList.toggle("turn", horse === race.turn);
    nudges.forEach((one) => (one.hidden = !mayMove));
    more.hidden = !mayEnter || !(hosts(table) || isForItsOwner(race, race.trotters[lane]));
  });
}

/** @param {Table} table */
export function createField(table) {
  const element = html(
    "section",
    { class: "panel stack tight", "aria-label": _("The field") },
    liveContent(
      html("ol", { class: "runners" }),
      () => table.state.race.trotters.map(({ name, colour, form }) => ({ name, colour, form })),
      (trotters) => trotters.map((trotter, lane) => createRow(table, trotter, lane)),
    ),
    hosts(table) && shownWhile(lengthInput(table), () => table.state.mode !== "game" && !table.state.race.on_board),
  );
  return shownWhile(element, () => {
    const { step, race } = table.state;
    return isFollowed(table.state) || (race.status === "finished" && ["race", "payout"].includes(step));
  });
}
