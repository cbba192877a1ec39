// Makes this phone a host, once two of the table's keys have been held down in its turn.

/** @import { Table } from "../types.js" */
import { openDialog } from "../dialog.js";
import { button, html } from "../dom.js";
import { explain, request } from "../requests.js";
import { signIn } from "../visitor.js";
import { _ } from "../words.js";

const ROUTE = "/page/host-request";
const ASK_MS = 500;

/** What to do on the table's keys, and the keys to picture. @param {Table} table @param {boolean} keysHaveMenu */
function deed({ devices }, keysHaveMenu) {
  if (devices.numpad?.condition === "ok")
    return { text: _("Hold these two keys on the numpad down together, until this page changes."), keys: ["0", "+"] };
  // The spoken menu also serves a box that has not been flashed since an upgrade.
  if (keysHaveMenu) return { text: _("Press C on the keys, and choose “Make a phone the host”."), keys: ["C"] };
  return { text: _("Hold these two keys down together, until this page changes."), keys: ["A", "B"] };
}

/** @param {Table} table */
export function open(table) {
  const advice = html("p");
  const keys = html("p", { class: "host-keys" });
  const again = button(_("Try again"), () => ask(""), { hidden: true });
  const dialog = openDialog(_("Become the host"), html("div", { role: "status" }, advice, keys), again, signIn());

  /** @param {string} text @param {string[]} caps */
  function show(text, caps = []) {
    if (advice.textContent === text) return;
    advice.textContent = text;
    keys.replaceChildren(...caps.map((cap) => html("kbd", {}, cap)));
  }

  /** @param {string} ticket */
  async function ask(ticket) {
    if (!dialog.open) return void request(ROUTE, { ticket, withdrawn: true }).catch(() => {});
    again.hidden = true;
    try {
      /** @type {{ ticket: string, menu: boolean, stage: "waiting" | "turn" | "once-more" | "admitted" | "over" }} */
      const answer = await request(ROUTE, { ticket });
      const now = deed(table, answer.menu);
      ticket = answer.ticket;
      if (answer.stage === "admitted") return location.assign("/");
      if (answer.stage === "over") {
        again.hidden = false;
        return show(_("The time is up."));
      }
      if (answer.stage === "waiting") show(_("Phones ask one at a time. Do not hold any keys until it is your turn."));
      else show(answer.stage === "turn" ? now.text : _("Let go, and do it once more."), now.keys);
    } catch (error) {
      // The turn may be another phone's by now, so the keys are no longer shown.
      show(explain(error));
    }
    setTimeout(ask, ASK_MS, ticket);
  }
  ask("");
}
