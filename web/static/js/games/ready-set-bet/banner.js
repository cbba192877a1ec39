// Whether bets are open, and the shout when they close.

/** @import { State } from "./types.js" */
import { html, restartAnimation } from "../../dom.js";
import { _ } from "../../words.js";
import { fullName } from "./horses.js";

// The phone and the TV each lay out its two parts, and draw it.
export function createBanner(nameOf = fullName) {
  const band = html("p", { class: "band", role: "status" });
  const shout = html("p", { class: "shout", "aria-hidden": "true" });
  shout.addEventListener("animationend", () => (shout.textContent = ""));
  let wasOpen = false;

  /** @param {State} state */
  function draw(state) {
    const { race, track } = state;
    const over = Object.values(race.positions).filter((space) => space >= track.red_line).length;
    const open = over ? _("Bets open · {over} of 3 over the red line", { over }) : _("Bets open");
    const text =
      race.status === "waiting" ? _("Betting opens at the start") : race.bets_open ? open : _("No more bets!");
    const winner = Object.keys(race.positions).find((horse) => race.positions[horse] === track.finish);
    const news = winner ? _("{horse} wins!", { horse: nameOf(state, winner) }) : text;
    if (band.textContent !== news) band.textContent = news;
    band.style.setProperty("--letters", String(Math.min(news.length, 45)));
    if (wasOpen && !race.bets_open) {
      shout.textContent = _("No more bets!");
      restartAnimation(shout, "shouting");
    }
    if (race.bets_open) shout.textContent = "";
    wasOpen = race.bets_open && race.status === "running";
  }

  return { band, shout, draw };
}
