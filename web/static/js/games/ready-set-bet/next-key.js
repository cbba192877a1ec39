// The key that leads on from a race that is not running.

/** @import { Table } from "./types.js" */
import { ask } from "../../dialog.js";
import { key } from "../../keys.js";
import { openNewGame } from "../../new-game.js";
import { liveContent } from "../../redraw.js";
import { _ } from "../../words.js";

/** @param {Table} table */
export function createNextKey(table) {
  async function goOn() {
    const { seq: seen, step, race, sheet, questions } = table.state;
    if (step === "game-over") return openNewGame(table);
    const waiting = race.status === "finished" && !questions.length ? sheet.waiting : [];
    const question = _("Tokens not entered: {names}.", { names: waiting.join(", ") });
    if (!waiting.length || (await ask(question, element.textContent))) table.send({ type: "next", seen });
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
