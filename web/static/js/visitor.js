// Who this phone is to the table: the host, a player or a watcher. And signing in and out.

/** @import { Table } from "./types.js" */
import { ask } from "./dialog.js";
import { button, html } from "./dom.js";
import { field, form } from "./forms.js";
import { gameNames } from "./games.js";
import { notify } from "./notices.js";
import { live, redraw } from "./redraw.js";
import { explain, request } from "./requests.js";
import { _ } from "./words.js";

// The player whom this phone's link is good for just now, if any.
let player = document.body.dataset.seat;
// A link that has lapsed names nobody, so the phone remembers whose it was.
if (player) localStorage.setItem("player", player);
const linkOwner = () => localStorage.getItem("player");

// Players come and go while the page stays open.
/** @param {Table} table */
export async function checkPlayer(table) {
  if (!linkOwner()) return;
  /** @type {Promise<{ name: string }>} */
  const answer = request("/page/player");
  ({ name: player } = await answer.catch(() => ({ name: player })));
  if (player) localStorage.setItem("player", player);
  // The page was built without a player's controls.
  if (player && !table.seat) location.reload();
  redraw();
}

// Differs whenever there is something new to tell this phone about itself.
/** @param {Table} table */
export const identity = (table) => JSON.stringify([table.isHost, Boolean(player), linkOwner()]);

export const hasPlayer = () => Boolean(player);

/** @param {Table} table */
export const gameOn = ({ state }) =>
  state.rerun
    ? _("The host is showing a past race. The game goes on after it.")
    : _("{game} is on.", { game: gameNames()[state.game] });

/** @param {Table} table */
export function role(table) {
  const name = linkOwner();
  const own = player && _("This phone plays as {name}.", { name: player });
  if (table.isHost) return [_("You are the host."), own].filter(Boolean).join(" ");
  const lapsed = name && _("The link of {name} is not valid in this game.", { name });
  return own || [_("You are watching."), lapsed].filter(Boolean).join(" ");
}

export const whereTheCodeIs = () =>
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
  checkPlayer(table);
  return live(line, () => (line.textContent = `${gameOn(table)} ${role(table)}`));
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
export function signOuts(table) {
  /** @param {"host" | "player"} role @param {string} label @param {string} question */
  const signOut = (role, label, question) =>
    button(label, async () => {
      if (!(await ask(question, _("Sign out")))) return;
      request("/page/sign-out", { role }).then(() => {
        if (role === "player") localStorage.removeItem("player");
        startAgain();
      }, failed);
    });
  const name = linkOwner();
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
        _("The game goes on. To play from this phone again, scan the player's QR code."),
      ),
  ];
}
