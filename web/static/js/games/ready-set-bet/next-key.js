// The key that leads on from a race that is not running.

/** @import { Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { key } from "../../keys.js";
import { openNewGame } from "../../new-game.js";
import { liveContent } from "../../redraw.js";
import { _ } from "../../words.js";
import { notEntered, notEnteredText } from "./caveat.js";

/** @param {Table} table @param {ReturnType<typeof notEntered>} missing @param {string} label */
function askAbout(table, missing, label) {
  const { seq: seen, race } = table.state;
  /** @param {typeof missing} done */
  function goOn(done) {
    dialog.close();
    for (const one of done) table.send({ type: "done", ...one, seen }, { words: `${one.player}: ${_("All entered")}` });
    table.send({ type: "next", seen }, { words: label });
  }
  const dialog = openDialog(
    _("Are you sure?"),
    html("p", {}, notEnteredText(missing, race.number)),
    button(_("They have no more bets"), () => goOn(missing)),
    button(label, () => goOn([])),
  );
}

/** @param {Table} table */
export function createNextKey(table) {
  function goOn() {
    const { step, race, questions } = table.state;
    if (step === "game-over") return openNewGame(table);
    // The end of the game waits for every race's tokens.
    const missing = notEntered(table.state, race.number).filter((one) => [one.race, race.of].includes(race.number));
    if (race.status === "finished" && !questions.length && missing.length) askAbout(table, missing, label());
    else table.send({ type: "next" });
  }
  const element = key("", goOn, { class: "primary next" });

  function label() {
    const { race, step } = table.state;
    if (race.status === "running") return "";
    if (race.status === "waiting") return _("Start the race");
    if (step === "game-over") return _("New game");
    return race.number < race.of ? _("Next race") : _("End the game");
  }

  return liveContent(element, label, (text) => {
    element.hidden = !text;
    return text;
  });
}
