// The camera's set-up page: the live picture, teaching, the tray's area, advice and practice.

/** @import { Table } from "../types.js" */
import { openDialog } from "../dialog.js";
import { button, html, show } from "../dom.js";
import { tick } from "../forms.js";
import { notify } from "../notices.js";
import { live, liveContent, redraw, shownWhile } from "../redraw.js";
import { explain, request } from "../requests.js";
import { cameraSource } from "./fields.js";
import { pollWhileOpen } from "./polling.js";
import { throwText } from "./readings.js";
import { loadSettings } from "./saving.js";
import { healthOf } from "./status.js";
import { createTeaching } from "./teaching.js";
import { createViewfinder } from "./viewfinder.js";
import { _, ngettext } from "../words.js";

const LOOK_MS = 150;

/** @param {SetUp.SeenThrow} thrown @param {string | null} markedDie */
const throwRow = (thrown, markedDie) =>
  html("li", {}, throwText(thrown), !thrown.doubt && thrown.marked && markedDie && ` · ${markedDie}: ${thrown.marked}`);

/** @param {Table} table */
function sourceChoice(table) {
  const element = html("div", { class: "stack" });
  loadSettings(element).then(
    (settings) => (show(element, cameraSource(table, settings)), redraw()),
    (error) => notify(explain(error)),
  );
  return element;
}

/** @param {Table} table */
const unusedNote = (table) =>
  shownWhile(
    html(
      "p",
      { class: "no-camera" },
      html("span", {}, _("The camera's throws do not count in this game.")),
      button(_("Let them count"), () => table.send({ type: "set", rolls: "camera" })),
    ),
    () => ![null, "camera"].includes(table.state.preferences.rolls),
  );

/** @param {Table} table */
export function open(table) {
  /** @type {SetUp.Look | undefined} */
  let seen;
  const viewfinder = createViewfinder((tray) => table.send({ type: "set", tray }));
  const teaching = createTeaching(() => seen);
  let practising = false;
  /** @param {boolean} on */
  const practise = (on) => table.send({ type: "practice", on: (practising = on) });
  const verdict = html("p", { class: "advice" });
  const throws = liveContent(
    html("ul", { class: "throws" }),
    () => ({ latest: seen?.throws.slice(-5).reverse() ?? [], markedDie: seen?.marked_die ?? null }),
    ({ latest, markedDie }) => latest.map((thrown) => throwRow(thrown, markedDie)),
  );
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
    healthOf(table, () => ["camera"]),
    sourceChoice(table),
    unusedNote(table),
    teaching.element,
    viewfinder.element,
    live(verdict, drawVerdict),
    html("p", { class: "aside" }, _("Drag across the picture to mark the tray. Dice outside it are ignored.")),
    button(_("Use the whole picture"), () => table.send({ type: "set", tray: {} })),
    tick(_("Practice: throws do not count"), () => table.state.practice, practise),
    throws,
    live(learn, drawOffers),
    teaching.forget,
    kept,
  );

  dialog.addEventListener("close", teaching.leave);
  // Only the phone that began the practice ends it by leaving.
  dialog.addEventListener("close", () => practising && table.state.practice && practise(false));

  function drawVerdict() {
    const fine = seen?.dice.length ? _("The picture is good.") : _("Throw the dice to try it.");
    const learning = seen?.set_up && !seen.set_up.over;
    verdict.textContent = seen?.jpeg ? seen.advice.join(" ") || (learning ? "" : fine) : "";
  }

  function drawOffers() {
    learn.hidden = !seen?.marked_die || seen.taught;
    learn.textContent = _("Learn this die: {die}", { die: seen?.marked_die ?? "" });
    kept.hidden = !seen?.kept;
    kept.textContent = ngettext(
      "Save {count} picture for a bug report",
      "Save {count} pictures for a bug report",
      seen?.kept ?? 0,
    );
  }

  pollWhileOpen(dialog, LOOK_MS, async () => {
    /** @type {Promise<SetUp.Look>} */
    const asked = request("/page/camera/look", {});
    seen = await asked.catch(() => undefined);
    await viewfinder.draw(seen, table.state.preferences.tray);
  });
}
