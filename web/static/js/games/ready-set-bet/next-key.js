// The key that leads on from a race that is not running.

import { ask } from "../../dialog.js";
import { key } from "../../keys.js";
import { openNewGame } from "../../new-game.js";
import { _ } from "../../words.js";

export function createNextKey(table) {
  async function goOn() {
    const { seq: seen, step, race, sheet, questions } = table.state;
    if (step === "game-over") return openNewGame(table);
    const waiting = race.status === "finished" && !questions.length ? sheet.waiting : [];
    const question = _("Tokens not entered: {names}.", { names: waiting.join(", ") });
    if (!waiting.length || (await ask(question, element.textContent))) table.send({ type: "next", seen });
  }
  const element = key("", goOn, { class: "primary next" });

  function update({ race, step }) {
    element.hidden = race.status === "running";
    if (race.status === "waiting") element.textContent = _("Start the race");
    else if (step === "game-over") element.textContent = _("New game");
    else element.textContent = race.number < race.of ? _("Next race") : _("End the game");
  }

  return { element, update };
}
