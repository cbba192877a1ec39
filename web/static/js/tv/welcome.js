// The screen that greets the table: the game, who is playing, and the way to join.

/** @import { Child, Report, Screen, State } from "../types.js" */
import { html } from "../dom.js";
import { gameNames } from "../games.js";
import { dot } from "../money.js";
import { invitation } from "../players/signs.js";
import { _ } from "../words.js";
import { fitting } from "./fitting.js";
import { galloper } from "./galloper.js";

/** @param {string | undefined} link @param {Table.SeatingView} seating */
function wayIn(link, seating) {
  const isOpen = !seating.locked && seating.colours.length > 0;
  const hints = [_("Use the same Wi-Fi as the companion."), isOpen && _("Type your name, and tap your colour.")];
  return html(
    "div",
    { class: "way-in" },
    fitting("h3", "", invitation(seating)),
    // The link only makes the browser fetch the code again when the address has changed.
    link ? html("img", { src: `/page/watch.svg?${encodeURIComponent(link)}`, alt: link }) : html("span"),
    fitting("p", "address", link?.replace(/^http:\/\/|\/$/g, "")),
    fitting("p", "hint", hints.filter(Boolean).join(" ")),
  );
}

/**
 * @param {State} state @param {Report} report @param {Table.SeatingView} seating
 * @param {{ name: string, colour?: string }[]} players
 * @param {(coat: number) => Child} runner Draws one of its horses.
 * @returns {Screen}
 */
export const welcomeScreen = (state, report, seating, players, runner = galloper) => ({
  name: "welcome",
  draw: () =>
    html(
      "div",
      { class: players.length ? "greeting" : "greeting nobody" },
      fitting("p", "hello", _("Welcome to the races")),
      fitting("h2", "", gameNames()[state.game]),
      fitting(
        "ul",
        "guests",
        players.map(({ name, colour }) => html("li", {}, dot(colour), html("bdi", {}, name))),
      ),
      html(
        "div",
        { class: "parade galloping" },
        [2, 1, 0].map((coat) => runner(coat)),
      ),
      wayIn(report("watch")?.link, seating),
    ),
});
