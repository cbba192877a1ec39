// Who is playing, and from which race a newcomer does.

/** @import { State, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { field, form } from "../../forms.js";
import { dot } from "../../money.js";
import { liveContent, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { shownRace } from "./open-sheet.js";
import { nameInput, openPlayer } from "./player.js";
import { raceChoice, racesUpTo } from "./races.js";

/** @param {State} state */
const isClosed = ({ race }) => race.status !== "waiting" && !race.bets_open;

/**
 * Whoever comes after the betting has closed has had no part in that race. A table that had named nobody by then is
 * only now giving the names of those who did bet.
 * @param {Table} table @param {() => number} shown
 */
function firstRace(table, shown) {
  const { race, set_ups: setUps } = table.state;
  const catchingUp = isClosed(table.state) && setUps[race.number - 1].players.length < 2;
  return () => {
    const { number, of } = table.state.race;
    return shown() === number && isClosed(table.state) && !catchingUp ? Math.min(number + 1, of) : shown();
  };
}

/** @param {Table} table */
function playerList(table) {
  function read() {
    const { players, set_ups: setUps } = table.state;
    return players.map((player) => {
      const races = racesUpTo(setUps.length).filter((race) => setUps[race - 1].players.includes(player.name));
      return { player, part: races.length < setUps.length && _("races: {list}", { list: races.join(", ") || "–" }) };
    });
  }
  return liveContent(html("div", { class: "stack" }), read, (rows) =>
    rows.map(({ player, part }) =>
      button([dot(player.colour), html("bdi", {}, player.name), part && ` · ${part}`], () => openPlayer(table, player)),
    ),
  );
}

/** @param {Table} table */
export function openPlayers(table, shown = () => shownRace(table.state)) {
  const name = nameInput("");
  const from = raceChoice(_("Joins from"), table.state.race.of, firstRace(table, shown));
  /** @param {ReadySetBet.Sent.Player} player */
  const join = (player) =>
    table.send({ type: "join", ...player, race: from.number() }, { words: `${_("Add")}: ${player.name}` });
  const house = button(_("The host bets as the house"), () => join({ name: _("The house"), house: true }));
  async function add() {
    const typed = name.value;
    if ((await join({ name: typed })) && name.value === typed) name.value = "";
  }
  openDialog(
    _("Who is playing?"),
    html(
      "p",
      { class: "aside" },
      _("Add 2 to 8 bettors, and the companion does the sums. Tap a name for that player's QR code."),
    ),
    table.state.step === "game-over" &&
      html("p", {}, _("This game is over. To change who plays next, start the new game first.")),
    playerList(table),
    form(add, field(_("Name"), name), from.element, html("button", { class: "primary" }, _("Add"))),
    shownWhile(house, () => !table.state.players.some((player) => player.house)),
  );
}
