// Makes this phone a host, once the number that it shows has been typed on the table's keys.

import { openDialog } from "../dialog.js";
import { html } from "../dom.js";
import { explain, request } from "../requests.js";
import { _ } from "../words.js";

const ASK_MS = 500;

export function open(table) {
  const number = html("p", { class: "host-number", "aria-live": "polite" });
  const trouble = html("p", { class: "field-error", role: "alert" });
  const first =
    table.devices.numpad?.condition === "ok"
      ? _("Hold 0 on the numpad for two seconds, and let go.")
      : _("Press C on the keys, and choose “Make a phone the host”.");
  const steps = html(
    "ol",
    { class: "steps" },
    html("li", {}, first),
    html("li", {}, _("Type this number on the keys:")),
  );
  const dialog = openDialog(_("Become the host"), steps, number, trouble);

  async function ask(ticket) {
    try {
      const claim = await request("/page/host-number", { ticket });
      if (claim.granted) return location.assign("/");
      ticket = claim.ticket;
      if (number.textContent !== claim.number) number.textContent = claim.number;
      trouble.textContent = "";
    } catch (error) {
      trouble.textContent = explain(error);
    }
    if (dialog.open) setTimeout(ask, ASK_MS, ticket);
  }
  ask("");
}
