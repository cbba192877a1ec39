// A guest's first screen: the form to join by, and then the wait for the host where that is needed.

/** @import { Table } from "../types.js" */
import { closeDialogs, openDialog } from "../dialog.js";
import { button, html } from "../dom.js";
import { gameNames } from "../games.js";
import { dot } from "../money.js";
import { notify } from "../notices.js";
import { liveContent, liveText, shownWhile } from "../redraw.js";
import { explain, request } from "../requests.js";
import { _ } from "../words.js";
import { holderOf } from "./colours.js";
import { nameForm, nameInput } from "./name-form.js";
import { askForSeat, isWatching, known, ownKnock, setWatching, wasRefused } from "./seat.js";

/** @param {string} name */
const likeness = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** @param {Table} table */
const canJoin = ({ seat, seating, view }) =>
  view !== "tv" && !seat && seating.colours.length + seating.players.length > 0;

/** @param {Table} table */
function joinForm(table) {
  const name = nameInput(known.name, _("Your name"));
  const free = () => table.seating.colours.filter((colour) => !holderOf(table, colour));
  const namesake = () => table.seating.players.find((one) => likeness(one.name) === likeness(name.value));
  function prompt() {
    const seated = namesake();
    if (seated) return _("{name} is at the table already. If that is not you, change the name.", { name: seated.name });
    if (free().length && table.seating.under_way && table.seating.players.length && !name.value)
      return _("On a new phone? Type the same name.");
    return free().length ? _("Then tap the colour that you play with.") : _("Nobody new can join this game.");
  }
  const { element, keys, submit } = nameForm(table, name, prompt, askForSeat);

  // The seats that this may be the new phone of.
  const seats = () => [namesake() ?? (free().length ? [] : table.seating.players)].flat();
  const claims = liveContent(html("div", { class: "claims" }), seats, (players) =>
    players.map(({ name, colour }) => button([dot(colour), _("I am {name}", { name })], () => submit(name))),
  );
  function asBefore() {
    const colour = known.colours.map((last) => free().find((one) => one === last)).find(Boolean);
    return known.name && name.value === known.name && !namesake() && colour ? colour : null;
  }
  const again = liveContent(html("div", { class: "again" }), asBefore, (colour) => {
    const label = [dot(colour ?? undefined), _("Join as {name}", { name: known.name })];
    return colour && button(label, () => submit(known.name, colour), { class: "primary" });
  });
  shownWhile(keys, () => !seats().length);
  element.append(claims, again);
  return element;
}

/** @param {Table.Knock} knock */
function waiting({ name, colour }) {
  const stop = () => request("/page/stop-waiting", {}).catch((error) => notify(explain(error)));
  const words = colour
    ? _("Waiting for the host to let you in, {name}.", { name })
    : _("Waiting for the host to give you the seat of {name}.", { name });
  return [html("p", { role: "status" }, colour && dot(colour), words), button(_("Stop waiting"), stop)];
}

// It lies between the header and the game. The form is built once, so that nothing typed is lost.
/** @param {Table} table @param {() => unknown} signIn */
export function createJoin(table, signIn) {
  const heading = () => _("Join {game}", { game: gameNames()[table.state.game] });
  function news() {
    if (table.seating.locked) return _("The table is locked. Ask the host.");
    if (wasRefused(table)) return _("The host said no.");
    return table.seating.under_way && table.seating.colours.length
      ? _("The game has begun, so the host lets you in.")
      : "";
  }
  const form = html(
    "section",
    { class: "join" },
    liveText(html("h2"), heading),
    liveText(html("p", { class: "news", role: "status" }), news),
    shownWhile(joinForm(table), () => !table.seating.locked),
    html(
      "div",
      { class: "either" },
      button(_("Just watch"), () => setWatching(true)),
      button(_("I am the host"), signIn),
    ),
  );
  const wait = liveContent(
    html("aside", { class: "join-wait" }),
    () => ownKnock(table) ?? null,
    (knock) => knock && waiting(knock),
  );
  return [shownWhile(form, () => canJoin(table) && !isWatching() && !ownKnock(table)), wait];
}

// For a watcher who thinks again, and for the host's own seat.
/** @param {Table} table */
export function joinButton(table) {
  const open = () =>
    table.isHost ? openDialog(_("I play too"), joinForm(table)) : (closeDialogs(), setWatching(false));
  const label = table.isHost ? _("I play too") : _("Join the game");
  return shownWhile(button(label, open), () => canJoin(table) && !ownKnock(table));
}
