// What the race's screen says about this phone's player: who they are, and the way to their tokens or result.

/** @import { Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { dot } from "../../money.js";
import { live, liveContent } from "../../redraw.js";
import { _ } from "../../words.js";
import { dollars } from "./bets.js";
import { accountOf, isStopped } from "./bettor.js";
import { notEntered } from "./caveat.js";
import { turnToBets } from "./open-sheet.js";

/** @param {Table} table */
export function createNameplate(table) {
  function read() {
    const { players, sheet } = table.state;
    const own = players.find(({ name }) => name === table.seat);
    return own ? { ...own, money: sheet.standings.find(({ name }) => name === own.name)?.money } : null;
  }
  const element = liveContent(
    html("p", { class: "nameplate" }),
    read,
    (own) =>
      own && [dot(own.colour), html("bdi", {}, own.name), own.money !== undefined && html("b", {}, dollars(own.money))],
  );
  return live(element, () => element.parentElement?.classList.toggle("seated", element.hasChildNodes()));
}

/** @param {Table} table @returns {{ label: string, race?: number | null, urgent?: boolean } | null} */
function wayToTheBets({ state, seat }) {
  const { race, sheet, step, rerun } = state;
  const owed = notEntered(state, race.number)
    .filter(({ player }) => player === seat)
    .pop()?.race;
  const isBettor = accountOf(sheet, seat);
  if (rerun || step === "game-over") return null;
  if (owed === race.number) return { label: _("Settle the bets"), race: null, urgent: true };
  if (owed) return { label: _("Enter your tokens of race {number}", { number: owed }), race: owed, urgent: true };
  if (race.finished) return { label: isBettor ? _("Your result") : _("The betting board"), race: null };
  if (!isBettor || race.status === "waiting") return null;
  if (isStopped(state)) return { label: _("No more bets! The board opens again at the finish.") };
  return { label: _("Enter tokens as you bet"), race: race.number };
}

/** @param {Table} table */
export function createBetsKey(table) {
  return liveContent(
    html("div", { class: "to-the-bets" }),
    () => wayToTheBets(table),
    (way) => {
      if (!way) return null;
      const { label, race, urgent } = way;
      if (race === undefined) return html("p", { role: "status" }, label);
      return button(label, () => turnToBets(race), { class: urgent && "primary" });
    },
  );
}
