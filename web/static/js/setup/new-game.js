// The first screen: which game, who rolls, and paper money or the bank. Each game's setup/index.js gives its own part.

/** @import { Command, Opening, Rolls, SetUp, Table, Tile, Ways } from "../types.js" */
import { openDialog } from "../dialog.js";
import { button, html } from "../dom.js";
import { loadStyles } from "../game-styles.js";
import { gameNames, loadSetUp } from "../games.js";
import { notFetched } from "../lost-modules.js";
import { notify } from "../notices.js";
import { liveContent, liveText, pressedWhile, redraw } from "../redraw.js";
import { explain, request } from "../requests.js";
import { cameraNote, waysToRoll } from "../who-rolls.js";
import { _ } from "../words.js";
import { PICTURES } from "./pictures.js";

/** @param {unknown} error */
const complain = (error) => void notify(explain(error));

/** @param {string} rolls @returns {rolls is Rolls} */
const isShared = (rolls) => rolls in waysToRoll();

/** @param {SetUp} setUp @returns {Record<string, Tile>} */
function rollTiles({ ownRolls }) {
  const { keys, camera, companion } = waysToRoll();
  return {
    keys: { label: keys, picture: PICTURES.keys },
    camera: { label: camera, picture: PICTURES.camera },
    companion: { label: companion, picture: PICTURES.companion },
    ...ownRolls,
  };
}

/** @param {SetUp} setUp @returns {Record<string, Tile>} */
const moneyTiles = ({ money }) =>
  money
    ? {
        paper: { label: _("Paper money"), hint: money.paper, picture: PICTURES.paper },
        bank: { label: _("The bank"), hint: money.bank, picture: PICTURES.bank },
      }
    : {};

/** @param {Table} table */
const staying = (table) => table.seating.players.filter(({ left }) => !left);

/** As the table plays now, and else with the least work. @param {Table} table @param {SetUp} setUp @returns {Ways} */
const usualWays = ({ state, devices }, setUp) => ({
  game: state.game,
  rolls: state.preferences.rolls ?? (devices.camera?.condition === "ok" ? "camera" : "keys"),
  money: "bank",
  ...setUp.present,
});

// The answers outlast a way out of the page. Only a cookie also reaches the HTTPS page of a host who becomes the camera.
const KEPT_SECONDS = 900;

/** @param {Ways | null} ways */
function keep(ways) {
  const answers = ways ? [ways.game, ways.rolls, ways.money].join(".") : "";
  document.cookie = `first-screen=${answers}; max-age=${ways ? KEPT_SECONDS : 0}; samesite=lax`;
}

/** @param {Record<string, SetUp>} setUps @returns {Ways | undefined} */
function keptWays(setUps) {
  const [game = "", rolls = "", money] = document.cookie.match(/(?:^|; )first-screen=([^;]*)/)?.[1].split(".") ?? [];
  const isKnown = Object.keys(setUps).includes(game) && rolls in rollTiles(setUps[game]);
  return isKnown ? { game, rolls, money: money === "paper" ? money : "bank" } : undefined;
}

/** @param {Table} table @param {SetUp} setUp @param {(command: Command) => unknown} send */
function sameAgain(table, setUp, send) {
  const { game, rolls, money } = usualWays(table, setUp);
  const names = staying(table).map(({ name }) => name);
  const facts = [
    gameNames()[game],
    names.join(", "),
    rollTiles(setUp)[rolls].label,
    setUp.present?.money && moneyTiles(setUp)[money]?.label,
  ];
  const label = [_("Same again"), html("small", {}, facts.filter(Boolean).join(" · "))];
  /** @returns {Promise<Command>} */
  const fetchCommand = () => request("/page/same-again");
  return button(label, () => fetchCommand().then(send, complain), { class: "primary same-again" });
}

/** @param {Table} table @param {Record<string, SetUp>} setUps */
function openScreen(table, setUps) {
  const { seq: seen, can_undo: played, step, game: present } = table.state;
  const kept = keptWays(setUps);
  const ways = kept ?? usualWays(table, setUps[present]);
  const chosen = () => setUps[ways.game];
  const tooMany = () => staying(table).length > (chosen().seats ?? Infinity);
  /** @param {Command} command */
  const send = (command) => table.send({ ...command, seen }, { words: _("New game") });

  /** @param {Opening} opening */
  async function start(opening) {
    // A way of the game's own needs neither the camera nor the automatic dice.
    const [game, rolls] = [ways.game, isShared(ways.rolls) ? ways.rolls : "keys"];
    if (rolls !== table.state.preferences.rolls && !(await table.send({ type: "set", rolls }))) return;
    // The opening comes from that game's own module.
    await send(/** @type {Command} */ ({ type: "new-game", game, ...opening }));
  }

  /** @param {keyof Ways} name @param {string} answer */
  function choose(name, answer) {
    Object.assign(ways, { [name]: answer });
    // Whoever answers a question does not want the same again.
    again?.classList.remove("primary");
    go.classList.add("primary");
    if (!(ways.rolls in rollTiles(chosen()))) ways.rolls = "keys";
    keep(ways);
    redraw();
  }

  /** @param {keyof Ways} name @param {string} words @param {(setUp: SetUp) => Record<string, Tile>} tilesOf */
  function question(name, words, tilesOf) {
    /** @param {[string, Tile]} entry */
    const tile = ([answer, { label, hint, picture }]) =>
      pressedWhile(
        button([picture(), html("span", {}, label, hint && html("small", {}, hint))], () => choose(name, answer), {
          "data-answer": answer,
        }),
        () => ways[name] === answer,
      );
    function build() {
      const tiles = Object.entries(tilesOf(chosen())).map(tile);
      return (
        tiles.length > 0 && [
          html("h3", {}, words),
          html("div", { class: tiles.length > 3 ? "tiles many" : "tiles" }, tiles),
        ]
      );
    }
    const element = html("div", { role: "group", "aria-label": words, "data-question": name });
    return liveContent(element, () => name === "game" || ways.game, build);
  }

  const gameTiles = () =>
    Object.fromEntries(
      Object.entries(gameNames()).map(([game, label]) => [game, { label, picture: setUps[game].picture }]),
    );
  const caveat = () =>
    tooMany()
      ? _("Only {count} can play this game, so they join it anew.", { count: chosen().seats ?? 0 })
      : played && step !== "game-over" && _("The present game is kept in the history.");
  const again = played ? sameAgain(table, setUps[present], send) : undefined;
  const go = button(_("Let's play"), () => start(chosen().opening(ways, tooMany() ? [] : staying(table))), {
    class: played ? "go" : "go primary",
    autofocus: true,
  });
  const more = liveContent(
    html("div"),
    () => ways.game,
    () => chosen().openMore && button(_("More…"), () => chosen().openMore?.(ways, start)),
  );

  const dialog = openDialog(
    played ? _("New game") : _("Off to the races!"),
    again,
    question("game", _("Which game?"), gameTiles),
    question("rolls", _("Who rolls the dice?"), rollTiles),
    cameraNote(table, () => ways.rolls === "camera"),
    question("money", _("How do you pay?"), moneyTiles),
    liveText(html("p", { class: "aside" }), caveat),
    html("div", { class: "setting-off" }, more, go),
  );
  dialog.classList.add("first-screen");
  dialog.addEventListener("close", () => keep(null));
  if (kept) choose("game", kept.game);
  return dialog;
}

/** Resolves to the sheet, if it has opened. @param {Table} table */
export async function open(table) {
  const { number } = table.state;
  const loads = Object.keys(gameNames()).map(async (game) => /** @type {const} */ ([game, await loadSetUp(game)]));
  const [modules] =
    (await Promise.all([Promise.all(loads), loadStyles("setup", ["first-screen.css"])]).catch(notFetched)) ?? [];
  if (!modules || number !== table.state.number) return undefined;
  return openScreen(table, Object.fromEntries(modules.map(([game, { setUp }]) => [game, setUp(table)])));
}
