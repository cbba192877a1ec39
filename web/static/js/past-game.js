// One past game, looked at on this phone alone. From here the host can also put it before the whole table.

/** @import { Table } from "./types.js" */
import { ask, closeDialogs, openDialog } from "./dialog.js";
import { button, html } from "./dom.js";
import { gameNames } from "./games.js";
import { provisionalRows, standingRows } from "./money.js";
import { notify } from "./notices.js";
import { explain, request } from "./requests.js";
import { _ } from "./words.js";

/** @param {Table} table @param {Table.Outline} game */
const isOnTheTable = ({ state }, { number }) => !state.rerun && number === state.number;

// Resolves to whether to go ahead. Only a game in progress is worth a question.
/** @param {Table} table @param {string} question @param {string} label */
const mayInterrupt = async ({ state }, question, label) =>
  (!state.rerun && (!state.can_undo || state.step === "game-over")) || ask(question, label);

/** @param {Table} table @param {Table.Outline} game @param {string} horse */
function horseName({ state }, { numbered }, horse) {
  const own = numbered && state.preferences.names[horse]?.name;
  return own ? `${horse} ${own}` : horse;
}

/** @param {Table} table @param {Table.Outline} game @param {number} number */
export function raceTitle(table, game, number) {
  const winner = game.winners[number - 1];
  return winner
    ? _("Race {number}: {horse}", { number, horse: horseName(table, game, winner) })
    : `${_("Race {number}", { number })} (${_("unfinished")})`;
}

/** @param {Table} table @param {Table.Outline} game */
export function summary(table, game) {
  /** @type {Intl.DateTimeFormatOptions} */
  const style = { dateStyle: "medium", timeStyle: "short" };
  const when = new Date(1000 * game.began).toLocaleString(document.documentElement.lang, style);
  const stage = isOnTheTable(table, game) ? _("on the table now") : game.over ? _("finished") : _("unfinished");
  return [
    html("p", { class: "aside" }, game.began ? `${when} · ${stage}` : stage),
    game.provisional && html("p", {}, _("These sums are not final: something has yet to be entered.")),
    game.standings.length > 0 &&
      html("ol", { class: "standings" }, (game.provisional ? provisionalRows : standingRows)(game.standings)),
  ];
}

/** @param {Table} table @param {Table.Outline} game */
export function resumeButton(table, game) {
  const label = game.over ? _("Put back on the table, for everybody") : _("Resume, for everybody");
  const question = _(
    "This takes the place of the game in progress on every screen. That game is kept in the history, and can be resumed.",
  );
  async function resume() {
    const seen = table.state.seq;
    if (!(await mayInterrupt(table, question, label))) return;
    if (await table.send({ type: "resume", number: game.number, seen })) closeDialogs();
  }
  return table.isHost && !isOnTheTable(table, game) && button(label, resume);
}

/** @param {Table} table @param {Table.Outline} game @param {number} race */
function rerunButton(table, game, race) {
  const label = _("Rerun on every screen");
  const question = _(
    "Every screen and the lights show this race instead of the game in progress, until it ends or you stop it.",
  );
  async function rerun() {
    // A running race refuses it, and says so without a question first.
    const running = !table.state.rerun && table.state.race.status === "running";
    if (running || (await mayInterrupt(table, question, label)))
      request("/page/rerun", { game: game.number, race }).then(closeDialogs, (error) => notify(explain(error)));
  }
  return table.isHost && button(label, rerun);
}

/** @param {Table} table @param {Table.Outline} game @param {number} number */
function racePanel(table, game, number) {
  const [title, order] = [raceTitle(table, game, number), game.orders[number - 1] ?? []];
  /** @param {number} rank */
  const place = (rank) => {
    const horses = order.filter((placed) => placed.rank === rank).map(({ horse }) => horseName(table, game, horse));
    return html("li", {}, html("b", {}, _("no. {place}", { place: rank })), " ", html("bdi", {}, horses.join(", ")));
  };
  return html(
    "section",
    { class: "panel game", "aria-label": title },
    html("h3", {}, title),
    order.length > 0 && html("ol", { class: "places" }, [...new Set(order.map(({ rank }) => rank))].map(place)),
    rerunButton(table, game, number),
  );
}

/** @param {Table} table @param {Table.Outline} game */
export function openPastGame(table, game) {
  /** @param {string} kind */
  const save = (kind) => {
    const file = `${game.number}.${kind}`;
    return html("a", { class: "button", href: `/api/games/${file}`, download: `game-${file}` }, kind.toUpperCase());
  };
  openDialog(
    gameNames()[game.game],
    summary(table, game),
    game.winners.map((_winner, index) => racePanel(table, game, index + 1)),
    html("div", { class: "row" }, save("json"), save("csv")),
    resumeButton(table, game),
  );
}
