// The page for Travspillet V65.

import { button, html } from "../../dom.js";
import { tick } from "../../forms.js";
import { createQuestion } from "../../question.js";
import { _ } from "../../words.js";
import { openBox } from "./box.js";
import { createCallout, createLineQuestion } from "./callout.js";
import { openCorrections } from "./corrections.js";
import { createDifference } from "./dues.js";
import { createField } from "./field.js";
import { createKeypad } from "./keypad.js";
import { createLog } from "./log.js";
import { createOval } from "./oval.js";
import { figure, remedy, title } from "./phone-and-tv.js";
import { createPurses } from "./purses.js";
import { openPhones } from "./seat.js";
import { createStep } from "./step.js";

export { setUp } from "./set-up.js";

export const styles = [
  "layout.css",
  "callout.css",
  "oval.css",
  "keypad.css",
  "field.css",
  "step.css",
  "auction.css",
  "tote.css",
];

export const loadScreens = () => import("./tv/index.js");

export function createGame(table, { captions, strip }) {
  const parts = {
    callout: createCallout(),
    line: createLineQuestion(table),
    difference: createDifference(table),
    oval: createOval(),
    question: { element: createQuestion(table, remedy()) },
    keypad: table.view === "host" && createKeypad(table),
    step: createStep(table),
    field: createField(table),
    purses: createPurses(table),
    log: createLog(table),
  };
  const at = (...names) => names.map((name) => parts[name].element);
  const madeUp = html("p", { class: "made-up" }, _("The horses, prizes and lengths in this box are made up."));
  const element = html(
    "main",
    { class: "v65" },
    html(
      "div",
      { class: "trotting" },
      madeUp,
      at("difference", "callout", "oval"),
      html("div", { class: "talk" }, captions, at("line", "question")),
      at("step"),
      parts.step.below,
      strip,
    ),
    html("div", { class: "beside" }, at("keypad", "field", "purses", "log")),
  );

  return {
    element,
    title,
    figure,
    canRoll: ({ race, step }) => race.status === "running" || step === "line-up",
    menuItems: () =>
      table.isHost && [
        button(_("My box"), () => openBox(table)),
        table.state.step !== "set-up" && button(_("Corrections"), () => openCorrections(table)),
        table.state.bank && button(_("Players' phones"), () => openPhones(table)),
        tick(
          _("Say whose throw it is"),
          () => table.state.preferences.turn_prompts,
          (on) => table.send({ type: "set", turn_prompts: on }),
        ),
      ],
    update(state) {
      element.dataset.step = state.step;
      element.dataset.status = state.race.status;
      madeUp.hidden = !state.box.made_up;
      for (const part of Object.values(parts)) part.update?.(state);
    },
  };
}
