// Who holds which VIP card, and from which race. The host mends any of it here, and a player their own.

/** @import { Table } from "../types.js" */
import { openDialog } from "../../../dialog.js";
import { button, html } from "../../../dom.js";
import { dot } from "../../../money.js";
import { liveContent } from "../../../redraw.js";
import { _ } from "../../../words.js";
import { racesUpTo } from "../races.js";
import { openDeck } from "./deck.js";
import { cardFace, openDraws, takenFor, whenItCounts } from "./faces.js";
import { openPicker, takeCard } from "./picker.js";

// For each race, what the player took for it, and whether this phone may enter that.
/** @param {Table} table @param {ReadySetBet.Player} player */
function drawsOf({ state, isHost, seat }, { name, house }) {
  const reached = state.race.number + Number(state.race.status === "finished");
  return racesUpTo(state.race.of).map((race) => {
    const [held, { players, rules }] = [takenFor(state, name, race), state.set_ups[race - 1]];
    const drawn = race > 1 && race <= reached && rules.vip && !rules.paper_money && players.includes(name) && !house;
    const isOpen = isHost ? drawn || held.length > 0 : name === seat && openDraws(state, name).includes(race);
    return { race, held, isOpen };
  });
}

/** @param {Table} table @param {string} player @param {ReturnType<typeof drawsOf>[number]} draw */
function drawRows(table, player, { race, held, isOpen }) {
  const pick = () => openPicker(table, player, race);
  if (!held.length)
    return isOpen && button(`+ ${_("Card for race {number}", { number: race })}`, pick, { class: "vip-card empty" });
  return held.map((one) => {
    const [face, look] = [cardFace(one.card, whenItCounts(one, table.state)), { class: "vip-card" }];
    const allow = () => takeCard(table, player, race, one.card);
    return [
      isOpen ? button(face, pick, look) : html("div", look, face),
      table.isHost &&
        one.waits_through > 0 &&
        button(_("Count it from race {number}", { number: race }), allow, { class: "primary" }),
    ];
  });
}

/** @param {Table} table */
export function openHands(table) {
  // Those whom the host must answer come first, and then this phone's player. Nobody moves while the sheet is open.
  const late = table.state.vip.filter((held) => table.isHost && held.waits_through).map(({ player }) => player);
  /** @param {ReadySetBet.Player} player */
  const urgency = ({ name }) => (late.includes(name) ? 2 : Number(name === table.seat));
  const read = () =>
    [...table.state.players]
      .sort((one, other) => urgency(other) - urgency(one))
      .map((player) => ({
        ...player,
        draws: drawsOf(table, player).filter(({ held, isOpen }) => held.length || isOpen),
      }))
      .filter(({ draws }) => draws.length);
  const hands = liveContent(html("div", { class: "vip-hands" }), read, (players) =>
    players.length
      ? players.map(({ name, colour, draws }) =>
          html(
            "div",
            { class: "vip-hand", role: "group", "aria-label": name },
            html("b", {}, dot(colour), html("bdi", {}, name)),
            html(
              "div",
              {},
              draws.map((draw) => drawRows(table, name, draw)),
            ),
          ),
        )
      : html(
          "p",
          { class: "aside" },
          _("Nobody holds one yet. With the bank, each player enters theirs after races 1 to 3."),
        ),
  );
  openDialog(_("VIP cards"), table.isHost && button(_("The deck"), () => openDeck(table)), hands);
}
