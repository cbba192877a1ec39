// The page for Travspillet V65.

/** @import { CreateGame } from "../../types.js" */
/** @import { Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { tick } from "../../forms.js";
import { createQuestion } from "../../question.js";
import { classWhileHolding, live, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { boardTick } from "./board-choice.js";
import { createCallout, createLineQuestion } from "./callout.js";
import { createDifference } from "./dues.js";
import { createField } from "./field.js";
import { createFinishKeys } from "./finish-keys.js";
import { createKeypad } from "./keypad.js";
import { createLog } from "./log.js";
import { createOval } from "./oval.js";
import { createOwnCard, createOwnThrow, followOwnTurn } from "./own-keys.js";
import { fetchRules, figure, remedy, title } from "./phone-and-tv.js";
import { createPurses } from "./purses.js";
import { hosts } from "./seat.js";
import { fetchBox, fetchCorrections } from "./sheets.js";
import { createStep } from "./step.js";

export const styles = [
  "layout.css",
  "callout.css",
  "oval.css",
  "keypad.css",
  "finish-keys.css",
  "field.css",
  "step.css",
  "auction.css",
  "box.css",
  "tote.css",
];

export const loadScreens = () => import("./tv/index.js");

/** @type {CreateGame<Table>} */
export const createGame = (table, { captions, strip }) => {
  const madeUp = html("p", { class: "made-up" }, _("The horses, prizes and lengths in this box are made up."));
  const oval = createOval();
  live(oval.element, () => oval.draw(table.state));
  const choice = html("section", { class: "panel board-choice" }, boardTick(table));
  const element = html(
    "main",
    { class: "v65" },
    html(
      "div",
      { class: "trotting" },
      shownWhile(madeUp, () => table.state.box.made_up),
      createDifference(table),
      createCallout(table),
      createFinishKeys(table),
      shownWhile(oval.element, () => !table.state.race.on_board),
      html("div", { class: "talk" }, captions, createLineQuestion(table), createQuestion(table, remedy())),
      createStep(table),
      strip,
    ),
    html(
      "div",
      { class: "beside" },
      hosts(table) ? createKeypad(table) : [createOwnThrow(table), createOwnCard(table)],
      createField(table),
      shownWhile(choice, () => hosts(table) && table.state.race.status === "running" && !table.state.rerun),
      createPurses(table),
      createLog(table),
    ),
  );
  live(element, () => {
    const { step, race } = table.state;
    Object.assign(element.dataset, { step, status: race.status });
    element.classList.toggle("on-board", race.on_board);
  });
  classWhileHolding(element, { "own-turn": ".turn.own", asking: ".question:not([hidden])" });
  if (!hosts(table)) followOwnTurn(table, element);

  return {
    element,
    title,
    figure,
    canRoll: ({ race, step }) => !race.on_board && (race.status === "running" || step === "line-up"),
    openRules: () => fetchRules(table),
    menuItems: () => [
      (table.isHost || table.seat) && button(_("My box"), () => fetchBox(table)),
      table.isHost && [
        table.state.step !== "set-up" && button(_("Corrections"), () => fetchCorrections(table)),
        boardTick(table),
        tick(
          _("Say whose throw it is"),
          () => table.state.preferences.turn_prompts,
          (on) => table.send({ type: "set", turn_prompts: on }),
        ),
      ],
    ],
  };
};
