// Who this phone is to the table: the host, a player or a watcher. And signing in and out.

/** @import { Table } from "./types.js" */
import { ask, fetchSheet, openDialog } from "./dialog.js";
import { button, html } from "./dom.js";
import { field, form } from "./forms.js";
import { gameNames } from "./games.js";
import { notify } from "./notices.js";
import { joinButton } from "./players/join.js";
import { live } from "./redraw.js";
import { explain, request } from "./requests.js";
import { _ } from "./words.js";

/** @param {Table} table */
const gameOn = ({ state }) =>
  state.rerun
    ? _("The host is showing a past race. The game goes on after it.")
    : _("{game} is on.", { game: gameNames()[state.game] });

/** @param {Table} table */
function role({ isHost, seat }) {
  const said = [isHost && _("You are the host."), seat && _("This phone plays as {name}.", { name: seat })];
  return said.filter(Boolean).join(" ") || _("You are watching.");
}

const whereTheCodeIs = () =>
  document.body.dataset.appliance
    ? _("The host code is on the companion's display. With no display, write one in host-code.txt on its card.")
    : _("The host code is on the companion's display, and the command “companion codes” prints it.");

// With a display, the host scans its way in instead.
/** @param {Table} table */
export const hasKeys = ({ devices }) =>
  ["numpad", ...(devices.display?.condition === "ok" ? [] : ["box", "keys"])].some(
    (name) => devices[name]?.condition === "ok",
  );

/** @param {Table} table */
export function whoYouAre(table) {
  const line = html("p", { class: "visitor" });
  live(line, () => (line.textContent = `${gameOn(table)} ${role(table)}`));
  return [line, !table.isHost && joinButton(table)];
}

const startAgain = () => location.assign("/");
/** @param {unknown} error */
const failed = (error) => notify(explain(error));

export function signIn() {
  const typing = { autocomplete: "off", autocapitalize: "characters" };
  const code = html("input", { name: "code", maxlength: 200, required: true, ...typing });
  return form(
    () => request("/page/host", { code: code.value }).then(startAgain, failed),
    field(_("Host code"), code),
    html("p", { class: "aside" }, whereTheCodeIs()),
    html("button", {}, _("Take control")),
  );
}

/** @param {Table} table */
export const openSignIn = (table) =>
  hasKeys(table) || table.devices.tv?.condition === "ok"
    ? fetchSheet("become-host", table)
    : openDialog(_("Become the host"), signIn());

/** @param {Table} table */
export function signOuts(table) {
  /** @param {"host" | "player"} role @param {string} label @param {string} question */
  const signOut = (role, label, question) =>
    button(label, async () => {
      if (!(await ask(question, _("Sign out")))) return;
      request("/page/sign-out", { role }).then(startAgain, failed);
    });
  const name = table.seat;
  return [
    table.isHost &&
      signOut(
        "host",
        _("Sign out as host"),
        `${_("The game goes on. To be the host again, this phone needs the host code.")} ${whereTheCodeIs()}`,
      ),
    name &&
      signOut(
        "player",
        _("Sign out as {name}", { name }),
        _("The game goes on. To play from this phone again, ask the host for the seat."),
      ),
  ];
}
