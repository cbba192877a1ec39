// My box: the printed values that only the owner has, and the files that they are saved to and imported from.

/** @import { Table } from "./types.js" */
import { ask, openDialog } from "../../dialog.js";
import { button, html, show } from "../../dom.js";
import { notFetched } from "../../lost-modules.js";
import { explain, request } from "../../requests.js";
import { _ } from "../../words.js";
import { boxTiles } from "./box-tiles.js";

// A spreadsheet does not say how its letters are encoded, so only the owner can tell whether the guess was right.
/** @param {V65.Box} box */
const namesAsRead = ({ horses }) =>
  horses.length > 0 && [
    html("p", {}, _("Check the names of the horses now in the box:")),
    html(
      "ol",
      {},
      horses.map(({ number, name }) => html("li", { value: number }, html("p", {}, html("bdi", {}, name)))),
    ),
    html(
      "p",
      { class: "aside" },
      _("If any letters look wrong, save the file as UTF-8 (“CSV UTF-8” in a spreadsheet) and import it again."),
    ),
  ];

/** @type {(file: File) => Promise<V65.State>} */
const upload = (file) => request("/api/files", file);

/** @param {Table} table */
function importInput(table) {
  const input = html("input", { type: "file", accept: ".json,.csv,.tsv,.txt" });
  const verdict = html("div", { role: "alert", class: "verdict stack" });
  input.onchange = async () => {
    const file = input.files?.[0];
    const replaces = file && (/\.json$/i.test(file.name) || /"game"\s*:/.test(await file.slice(0, 64000).text()));
    const names = table.state.box.horses.map(({ name }) => name).join(", ");
    const question = replaces
      ? _("This file replaces all that is in the box.")
      : names && _("A card in this file replaces the one with the same number. The box has {names}.", { names });
    if (file && (!question || (await ask(question, _("Import"))))) {
      const outcome = await upload(file).then(
        ({ box }) => [html("p", {}, _("Imported.")), namesAsRead(box)],
        (error) => html("p", {}, `${_("Nothing was changed.")} ${explain(error)}`),
      );
      show(verdict, outcome).scrollIntoView({ block: "nearest" });
    }
    input.value = "";
  };
  return [html("label", { class: "stack" }, _("Import a box file, or horses from a spreadsheet"), input), verdict];
}

/** @param {string} name @param {string} label */
const download = (name, label) =>
  html("a", { class: "button", href: `/api/files/${name}`, download: `v65-${name}` }, label);

/** @param {Table} table */
const hostsPart = (table) => [
  button(_("Odds table"), () =>
    import("./odds-table.js").then(({ openOddsTable }) => openOddsTable(table), notFetched),
  ),
  download("box.json", _("Save the box as a file")),
  download("horses.csv", _("Save the horses for a spreadsheet")),
  importInput(table),
];

/** @param {Table} table */
export const openBox = (table) =>
  openDialog(
    _("My box"),
    html(
      "p",
      { class: "aside" },
      _("Copy these from your own game, now or when they are asked for. They are remembered."),
    ),
    boxTiles(table, { inFull: true }),
    table.isHost && hostsPart(table),
  );
