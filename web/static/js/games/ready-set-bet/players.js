// Who is playing, and from which race a newcomer does.

import { openLiveDialog } from "../../dialog.js";
import { button, html, show, whenChanged } from "../../dom.js";
import { field, form } from "../../forms.js";
import { dot } from "../../money.js";
import { _ } from "../../words.js";
import { nameInput, openPlayer } from "./player.js";
import { raceChoice, racesUpTo, shownRace } from "./races.js";

// Whoever comes while a race is being settled has had no part in it.
function firstRace(state) {
  const { race, sheet } = state;
  const settling = shownRace(state) === race.number && race.status === "finished" && sheet.tokens.length > 0;
  return settling ? Math.min(race.number + 1, race.of) : shownRace(state);
}

export function openPlayers(table, first = firstRace(table.state)) {
  const list = html("div", { class: "stack" });
  const name = nameInput("");
  const from = raceChoice(_("Joins from"), table.state.race.of, first);
  const join = (player) => table.send({ type: "join", ...player, race: from.number() });
  const house = button(_("The host bets as the house"), () => join({ name: _("The house"), house: true }));
  async function add() {
    const typed = name.value;
    if ((await join({ name: typed })) && name.value === typed) name.value = "";
  }
  const fill = whenChanged((players, fields) => {
    const row = (player) => {
      const races = racesUpTo(fields.length).filter((race) => fields[race - 1].includes(player.name));
      const part = races.length < fields.length && ` · ${_("races: {list}", { list: races.join(", ") || "–" })}`;
      return button([dot(player.colour), html("bdi", {}, player.name), part], () => openPlayer(table, player));
    };
    show(list, players.map(row));
    house.hidden = players.some((player) => player.house);
  });
  openLiveDialog(
    _("Who is playing?"),
    () =>
      fill(
        table.state.players,
        table.state.set_ups.map(({ players }) => players),
      ),
    html(
      "p",
      { class: "aside" },
      _("Add 2 to 8 bettors, and the companion does the sums. Tap a name for that player's QR code."),
    ),
    table.state.step === "game-over" &&
      html("p", {}, _("This game is over. To change who plays next, start the new game first.")),
    list,
    form(add, field(_("Name"), name), from.element, html("button", { class: "primary" }, _("Add"))),
    house,
  );
}
