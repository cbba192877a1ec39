// Past games: their standings, reruns and exports, and the way back into an unfinished one.

import { closeDialogs, openDialog } from "./dialog.js";
import { button, html } from "./dom.js";
import { gameNames } from "./games.js";
import { standingRows } from "./money.js";
import { notify } from "./notices.js";
import { explain, request } from "./requests.js";
import { _ } from "./words.js";

function gameCard(table, { number, game, began, over, winners, standings, unreadable }) {
  if (unreadable) return html("p", { class: "panel" }, _("Game {number} is damaged, and cannot be read.", { number }));
  const when = new Date(1000 * began).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const present = number === table.state.number;
  const rerun = (race) =>
    request("/page/rerun", { game: number, race }).then(closeDialogs, (error) => notify(explain(error)));
  const resume = () => table.send({ type: "resume", number }).then((taken) => taken && closeDialogs());
  const save = (kind) =>
    html(
      "a",
      { class: "button", href: `/api/games/${number}.${kind}`, download: `game-${number}.${kind}` },
      kind.toUpperCase(),
    );
  const races = winners.map((winner, index) => {
    const text = winner
      ? _("Race {number}: {horse}", { number: index + 1, horse: winner })
      : _("Race {number}", { number: index + 1 });
    return table.isHost ? button(`▶ ${text}`, () => rerun(index + 1)) : html("span", {}, `${text}.`);
  });
  return html(
    "article",
    { class: "panel game" },
    html("h3", {}, gameNames()[game]),
    html(
      "p",
      { class: "aside" },
      `${when} · `,
      present ? _("on the table now") : over ? _("finished") : _("unfinished"),
    ),
    html("ol", { class: "standings" }, standingRows(standings)),
    html("div", { class: "row" }, races),
    html(
      "div",
      { class: "row" },
      save("json"),
      save("csv"),
      table.isHost && !present && button(over ? _("Open") : _("Resume"), resume),
    ),
  );
}

export function openHistory(table) {
  const list = html("div", { class: "stack" });
  let before = "";
  const older = button(_("Older games"), load, { hidden: true });

  async function load() {
    older.hidden = true;
    try {
      const { games, more } = await request(`/api/games?before=${before}`);
      const played = games.filter(
        ({ winners, standings, unreadable }) => unreadable || winners.length || standings.length,
      );
      list.append(...played.map((game) => gameCard(table, game)));
      before = games.at(-1).number;
      older.hidden = !more;
      if (!list.children.length && !more) list.append(html("p", {}, _("No game has been played yet.")));
    } catch (error) {
      notify(explain(error));
    }
  }

  openDialog(_("History"), list, older);
  load();
}
