// The camera's set-up page: the live picture, teaching, the tray's area, advice and practice.

import { openDialog } from "../dialog.js";
import { button, html, show } from "../dom.js";
import { tick } from "../forms.js";
import { healthRows } from "../health.js";
import { notify } from "../notices.js";
import { troubles } from "../question.js";
import { explain, request } from "../requests.js";
import { createTeaching } from "./teaching.js";
import { createViewfinder } from "./viewfinder.js";
import { _, ngettext } from "../words.js";

const LOOK_MS = 150;

function throwRow({ faces, doubt, marked }, markedDie) {
  if (doubt) return html("li", {}, troubles()[doubt]);
  const total = faces.reduce((sum, face) => sum + face, 0);
  return html(
    "li",
    {},
    `${faces.join(" + ")} = `,
    html("b", {}, total),
    marked && markedDie && ` · ${markedDie}: ${marked}`,
  );
}

export function open(table) {
  const viewfinder = createViewfinder((tray) => table.send({ type: "set", tray }));
  const teaching = createTeaching();
  let practising = false;
  const practise = (on) => table.send({ type: "practice", on: (practising = on) });
  const [health, verdict, throws] = [
    html("ul", { class: "devices" }),
    html("p", { class: "advice" }),
    html("ul", { class: "throws" }),
  ];
  const kept = html("a", {
    class: "button",
    href: "/page/camera/kept.zip",
    download: "doubtful-throws.zip",
    hidden: true,
  });
  const learn = button(
    "",
    () =>
      request("/page/camera/marked-die", {}).then(
        () => notify(_("The camera knows that die now.")),
        (error) => notify(explain(error)),
      ),
    { hidden: true },
  );
  const dialog = openDialog(
    _("Camera set-up"),
    health,
    teaching.element,
    viewfinder.element,
    verdict,
    html("p", { class: "aside" }, _("Drag across the picture to mark the tray. Dice outside it are ignored.")),
    button(_("Use the whole picture"), () => table.send({ type: "set", tray: {} })),
    tick(_("Practice: throws do not count"), () => table.state.practice, practise),
    throws,
    learn,
    teaching.forget,
    kept,
  );

  dialog.addEventListener("close", teaching.leave);
  // Only the phone that began the practice ends it by leaving.
  dialog.addEventListener("close", () => practising && table.state.practice && practise(false));

  async function look() {
    if (!dialog.open) return;
    const seen = await request("/page/camera/look", {}).catch(() => ({}));
    show(health, healthRows(table.devices.camera ? { camera: table.devices.camera } : {}));
    await viewfinder.draw(seen, table.state.preferences.tray);
    const fine = seen.dice?.length ? _("The picture is good.") : _("Throw the dice to try it.");
    const learning = teaching.update(seen);
    verdict.textContent = seen.jpeg ? seen.advice.join(" ") || (learning ? "" : fine) : "";
    show(
      throws,
      (seen.throws ?? [])
        .slice(-5)
        .reverse()
        .map((thrown) => throwRow(thrown, seen.marked_die)),
    );
    learn.hidden = !seen.marked_die || seen.taught;
    learn.textContent = _("Learn this die: {die}", { die: seen.marked_die });
    kept.hidden = !seen.kept;
    kept.textContent = ngettext(
      "Save {count} picture for a bug report",
      "Save {count} pictures for a bug report",
      seen.kept ?? 0,
    );
    setTimeout(look, LOOK_MS);
  }
  look();
}
