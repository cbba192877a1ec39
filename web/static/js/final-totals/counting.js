// The end of a game with paper money: each player enters what they have counted, or the host does for everybody.

/** @import { Table } from "../types.js" */
import { openDialog } from "../dialog.js";
import { button, html, whenChanged } from "../dom.js";
import { choice, form, liveInput } from "../forms.js";
import { dot } from "../money.js";
import { live, liveContent, shownWhile } from "../redraw.js";
import { _ } from "../words.js";

// As in games/final_totals.py.
const [FEWEST_PLAYERS, MOST_PLAYERS] = [2, 9];
const AMOUNT = { type: "number", name: "amount", inputmode: "numeric", min: 0, max: 9999999 };

/** @param {Table} table */
const playersOf = (table) => table.state.totals?.players ?? [];
// Those who have not joined have no colour.
/** @param {Table} table */
const othersOf = (table) => playersOf(table).flatMap(({ name, colour }) => (colour ? [] : name));

/** @param {Table} table @param {string} player @param {HTMLInputElement} input @param {number} [seen] */
function sendTotal(table, player, input, seen = table.state.seq) {
  const amount = input.value ? input.valueAsNumber : null;
  return (
    input.reportValidity() &&
    table.send({ type: "total", player, amount, seen }, { words: `${player}: ${input.value}` })
  );
}

/** @param {Table} table @param {number} wanted */
function setNumber(table, wanted) {
  const [names, all] = [othersOf(table), playersOf(table)];
  const room = wanted - (all.length - names.length);
  for (let number = all.length + 1; names.length < room; number++) {
    const name = _("Player {number}", { number });
    if (all.every((one) => one.name !== name)) names.push(name);
  }
  return table.send({ type: "other-players", names: names.slice(0, room) }, { words: _("How many played?") });
}

/** @param {Table} table */
function howMany(table) {
  const fewest = () => Math.max(FEWEST_PLAYERS, playersOf(table).length - othersOf(table).length);
  const known = () => playersOf(table).length >= FEWEST_PLAYERS;
  return liveContent(
    html("div", { class: "stack" }),
    () => ({ least: fewest(), isKnown: known() }),
    ({ least, isKnown }) => {
      const numbers = Array.from({ length: MOST_PLAYERS - least + 1 }, (_unused, more) => least + more);
      const options = Object.fromEntries(numbers.map((number) => [number, String(number)]));
      const chosen = () => playersOf(table).length;
      if (isKnown) return choice(_("How many played?"), options, chosen, (number) => setNumber(table, Number(number)));
      const keys = numbers.map((number) => button(number, () => setNumber(table, number)));
      return [html("p", {}, _("How many played?")), html("div", { class: "how-many" }, keys)];
    },
  );
}

// A row goes by its place, so that a new name leaves the focus where it is.
/** @param {Table} table @param {number} place @param {string} colour */
function row(table, place, colour) {
  const name = () => playersOf(table)[place]?.name ?? "";
  /** @param {string} typed */
  const rename = (typed) =>
    table.send({ type: "other-players", names: othersOf(table).map((one) => (one === name() ? typed : one)) });
  const onfocus = (/** @type {Event} */ { target }) => /** @type {HTMLInputElement} */ (target).select();
  const own = !colour && liveInput(name, rename, { name: "name", maxlength: 40, "aria-label": _("Name"), onfocus });
  // The `seq` at which typing began. What is typed stays until it is sent, so that a slip can be mended.
  /** @type {number | undefined} */
  let seen;
  const total = html("input", { ...AMOUNT, enterkeyhint: "next", oninput: () => (seen ??= table.state.seq) });
  total.onchange = () => {
    sendTotal(table, own ? own.value.trim() : name(), total, seen);
    seen = undefined;
  };
  const follow = whenChanged((/** @type {unknown} */ amount) => seen || (total.value = String(amount ?? "")));
  live(total, () => follow(playersOf(table)[place]?.amount));
  const label = own || live(html("bdi"), () => (label.textContent = name()));
  live(total, () => total.setAttribute("aria-label", _("Total of {name}", { name: name() })));
  return html("div", { class: "line" }, colour && dot(colour), label, total);
}

/** @param {Table} table */
function openEverybody(table) {
  const rows = liveContent(
    html("div", { class: "totals-rows", onkeydown }),
    () => playersOf(table).map(({ colour }) => colour),
    (colours) => colours.length >= FEWEST_PLAYERS && colours.map((colour, place) => row(table, place, colour)),
  );
  // Enter goes on to the next total, and after the last one it is done.
  /** @param {KeyboardEvent} event */
  function onkeydown({ key, target }) {
    if (key !== "Enter" || !(target instanceof HTMLInputElement) || !target.reportValidity()) return;
    const inputs = [...rows.querySelectorAll("input")];
    const next = inputs.slice(inputs.indexOf(target) + 1).find(({ name }) => name === "amount");
    if (next) next.focus();
    else finish();
  }
  function finish() {
    if (![...rows.querySelectorAll("input")].every((input) => input.reportValidity())) return;
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    dialog.close();
  }
  const done = button(_("Done"), finish, { class: "primary" });
  shownWhile(done, () => playersOf(table).length >= FEWEST_PLAYERS);
  const dialog = openDialog(_("Final totals"), howMany(table), rows, done);
  dialog.classList.add("final-totals");
  live(dialog, () => table.state.totals || dialog.close());
}

/** @param {Table} table @param {number | null} amount @param {() => unknown} [saved] */
function ownTotal(table, amount, saved) {
  const seen = table.state.seq;
  const input = html("input", { ...AMOUNT, required: true, value: amount ?? "", "aria-label": _("Your total") });
  input.placeholder = _("Your total");
  const save = async () => (await sendTotal(table, table.seat, input, seen)) && saved?.();
  return form(save, html("div", { class: "line own-total" }, input, html("button", { class: "primary" }, _("Save"))));
}

/** @param {Table} table @param {number} amount */
function openOwn(table, amount) {
  const dialog = openDialog(
    _("Your total"),
    ownTotal(table, amount, () => dialog.close()),
  );
}

/** What is still to be entered, and the way to it. The game shows the standings. @param {Table} table */
export function createCounting(table) {
  const isRanked = () => Boolean(table.state.totals?.standings.length);
  const missing = () => playersOf(table).flatMap(({ name, amount }) => (amount === null ? name : []));
  const own = () => playersOf(table).find(({ name }) => name === table.seat)?.amount;
  /** @param {number | null | undefined} amount @param {boolean} ranked @param {boolean} lacking */
  function keys(amount, ranked, lacking) {
    const label = ranked ? _("Correct a total") : _("Enter the totals");
    const mend = typeof amount === "number" && !(ranked && table.view === "host");
    return [
      amount === null && ownTotal(table, amount),
      mend && button(_("Your total: {money}", { money: amount }), () => openOwn(table, amount)),
      table.view === "host" &&
        button(label, () => openEverybody(table), { class: lacking && amount !== null && "primary" }),
    ];
  }
  const offer =
    table.view === "host"
      ? _("Played with paper money? Enter each total to find the champion.")
      : _("Then tell the host your total.");
  return html(
    "div",
    { class: "counting" },
    liveContent(
      html("div", { role: "status" }),
      () => !isRanked() && missing().join(", "),
      (names) =>
        names !== false && [
          html("h2", {}, _("Count your money")),
          html("p", {}, names ? _("No total yet: {names}.", { names }) : offer),
        ],
    ),
    liveContent(
      html("div", { class: "stack tight" }),
      () => ({ amount: own(), ranked: isRanked(), lacking: missing().length > 0 }),
      ({ amount, ranked, lacking }) => keys(amount, ranked, lacking),
    ),
  );
}
