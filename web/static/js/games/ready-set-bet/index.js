// The page for Ready Set Bet.

/** @import { CreateGame } from "../../types.js" */
/** @import { Table } from "./types.js" */
import { html, measured } from "../../dom.js";
import { createQuestion } from "../../question.js";
import { live } from "../../redraw.js";
import { createBanner } from "./banner.js";
import { createCallout } from "./callout.js";
import { createChart } from "./chart.js";
import { createDealtCards } from "./dealt-cards.js";
import { createDesk } from "./desk.js";
import { cloth } from "./horses.js";
import { createKeypad, isHandsFree, needsKeys } from "./keypad.js";
import { createLog } from "./log.js";
import { createOrder } from "./order.js";
import { createBetsKey, createNameplate } from "./own-phone.js";
import { createPaddock } from "./paddock.js";
import { menu, remedy, title } from "./phone-and-tv.js";
import { createTrack } from "./track.js";
import { createVipOffer } from "./vip/offer.js";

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
  "dealt-cards.css",
  "own-phone.css",
  "desk.css",
  "board.css",
  "rack.css",
  "photo.css",
  "vip.css",
];

export const loadPlayerParts = () => import("./player.js");
export const loadScreens = () => import("./tv/index.js");

/** @type {CreateGame<Table>} */
export function createGame(table, { captions, strip }) {
  const { band, shout, draw } = createBanner();
  const banner = live(html("div", {}, band, shout), () => draw(table.state));
  const room = () => html("div", { class: "offers" });
  const offers = { onResult: room(), inPaddock: room(), underRace: room() };
  const vipOffer = createVipOffer(table);
  const stage = html(
    "div",
    { class: "stage" },
    createCallout(table),
    measured(
      html(
        "div",
        { class: "course" },
        banner,
        createTrack(table),
        createPaddock(table, offers.inPaddock),
        createDealtCards(table),
        createBetsKey(table),
      ),
    ),
    html("div", { class: "talk" }, captions, createQuestion(table, remedy())),
    table.view === "host" && createKeypad(table),
    offers.underRace,
    createOrder(table),
    createChart(table),
    strip,
  );
  const element = live(html("main", {}, stage, createDesk(table, offers.onResult), createLog(table)), () => {
    const { race } = table.state;
    element.dataset.status = race.status;
    element.dataset.bets = race.bets_open ? "open" : "closed";
    stage.classList.toggle("keyed", needsKeys(table));
    stage.classList.toggle("hands-free", isHandsFree(table));
    const home = { waiting: offers.inPaddock, running: offers.underRace, finished: offers.onResult }[race.status];
    if (vipOffer.parentNode !== home) home.append(vipOffer);
    stage.classList.toggle("with-cards", !race.finished && table.state.set_ups[race.number - 1].companion_deals);
  });

  return {
    element,
    inHeader: createNameplate(table),
    title,
    figure: (state, horse) => [cloth(state, horse), ` → ${state.race.positions[horse]}`],
    canRoll: ({ race }) => race.status !== "finished",
    ...menu(table),
  };
}
