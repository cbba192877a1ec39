// The page for Ready Set Bet.

import { html } from "../../dom.js";
import { createQuestion } from "../../question.js";
import { createBanner } from "./banner.js";
import { createCallout } from "./callout.js";
import { createChart } from "./chart.js";
import { createDesk } from "./desk.js";
import { cloth } from "./horses.js";
import { createKeypad } from "./keypad.js";
import { createLog } from "./log.js";
import { createOrder } from "./order.js";
import { createPaddock } from "./paddock.js";
import { menuItems, remedy, title } from "./phone-and-tv.js";
import { followSeat } from "./seat.js";
import { createTrack } from "./track.js";

export const styles = [
  "horses.css",
  "layout.css",
  "keypad.css",
  "track.css",
  "callout.css",
  "banner.css",
  "chart.css",
  "order.css",
  "paddock.css",
  "desk.css",
  "board.css",
  "rack.css",
];

// The same people usually play again.
export const setUp = ({ state }, start) =>
  start(state.game === "ready-set-bet" ? { players: state.staying, rules: state.set_ups.at(-1).rules } : {});

export const loadScreens = () => import("./tv/index.js");

export function createGame(table, { captions, strip }) {
  const parts = {
    callout: createCallout(table),
    banner: createBanner(),
    track: createTrack(table),
    paddock: createPaddock(table),
    question: { element: createQuestion(table, remedy()) },
    keypad: table.view === "host" && createKeypad(table),
    order: createOrder(),
    chart: createChart(table),
    desk: createDesk(table),
    log: createLog(table),
  };
  const at = (...names) => names.map((name) => parts[name].element);
  const course = html("div", { class: "course" }, at("banner", "track", "paddock"));
  const talk = html("div", { class: "talk" }, captions, at("question"));
  const stage = html("div", { class: "stage" }, at("callout"), course, talk, at("keypad", "order"), at("chart"), strip);
  const element = html("main", {}, stage, at("desk", "log"));

  return {
    element,
    title,
    figure: (state, horse) => [cloth(state, horse), ` → ${state.race.positions[horse]}`],
    canRoll: ({ race }) => race.status !== "finished",
    menuItems: () => menuItems(table),
    update(state) {
      followSeat(table, state);
      element.dataset.status = state.race.status;
      element.dataset.bets = state.race.bets_open ? "open" : "closed";
      for (const part of Object.values(parts)) part.update?.(state);
    },
  };
}
