// The top of the desk while no tokens are being entered: the ways to settle, this phone's result, and the ways on.

/** @import { Table } from "./types.js" */
/** @import { Bettor } from "./bettor.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { dot } from "../../money.js";
import { ownResult } from "../../own-result.js";
import { live, liveContent, liveText, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { accountPanels } from "./accounts.js";
import { dollars, gainOrLoss } from "./bets.js";
import { accountOf, gainOf } from "./bettor.js";
import { caveat } from "./caveat.js";
import { createNextKey } from "./next-key.js";
import { openSheet, turnToRace } from "./open-sheet.js";
import { createPhotoKeys, isPhotoDue } from "./photo/keys.js";
import { raceName } from "./races.js";

// More names than this are given as a count.
const LISTED_LETTERS = 30;

/** The open race's account of this phone's player, once that race is run. @param {Table} table */
function ownAccount(table) {
  const sheet = openSheet(table)?.sheet;
  return sheet?.outcomes ? accountOf(sheet, table.seat) : undefined;
}

/** @param {Table} table */
function readResult(table) {
  const [sheet, account] = [openSheet(table)?.sheet, ownAccount(table)];
  if (!sheet || !account || sheet.waiting.includes(table.seat)) return null;
  const [gain, { number, standings }] = [gainOf(account), sheet];
  const doubt = caveat(table.state, number, LISTED_LETTERS);
  const headings = [_("Race {number}: you lost", { number }), _("Race {number}: you broke even", { number })];
  return {
    heading: gain > 0 ? _("Race {number}: you won", { number }) : headings[Math.sign(gain) + 1],
    figure: gainOrLoss(gain),
    gain,
    standings,
    name: table.seat,
    isFinal: !doubt,
    note: `${_("That leaves you with {money}.", { money: dollars(account.after) })} ${doubt}`,
  };
}

// A guest who has no part in the open race is told why there are no tokens to enter.
/** @param {Table} table */
function heading(table) {
  const number = openSheet(table)?.sheet.number;
  if (!number) return "";
  const first =
    table.state.set_ups.findIndex(({ players }, index) => index >= number - 1 && players.includes(table.seat)) + 1;
  return !table.isHost && first > number ? _("You play from race {number}", { number: first }) : raceName(number);
}

/** @param {Table} table */
function openAccount(table) {
  const lines = liveContent(
    html("div"),
    () => ownAccount(table),
    (account) => accountPanels(table.state.players, [account], table),
  );
  openDialog(_("How it adds up"), lines);
}

// For the host: a key for each player, which opens their board.
/** @param {Table} table @param {Bettor} bettor */
function rollCall(table, bettor) {
  function read() {
    const sheet = openSheet(table)?.sheet;
    return sheet?.accounts.map((account) => ({
      name: account.player,
      colour: table.state.players.find(({ name }) => name === account.player)?.colour,
      finished: !sheet.waiting.includes(account.player),
      sum: sheet.outcomes ? gainOrLoss(gainOf(account)) : "",
    }));
  }
  return liveContent(html("div", { class: "who" }), read, (all) => [
    all.some(({ finished }) => !finished) && html("p", { class: "aside" }, _("To enter tokens by hand, tap a name.")),
    all.map(({ name, colour, finished, sum }) => {
      const status = html("small", {}, finished ? `✓ ${sum || _("All entered")}` : _("Tokens left"));
      return button([dot(colour), html("bdi", {}, name), status], () => bettor.choose(name), {
        "data-finished": finished,
      });
    }),
  ]);
}

/** @param {Table} table @param {Bettor} bettor @param {HTMLElement} offers */
export function createOverview(table, bettor, offers) {
  const result = liveContent(
    html("div"),
    () => (bettor.owner() ? null : readResult(table)),
    (facts) => facts && ownResult(facts),
  );
  const hasResult = () => result.hasChildNodes();
  const hasTokens = () => openSheet(table)?.sheet.tokens.some(({ player }) => player === table.seat);
  const mend = liveText(
    button("", () => bettor.choose(table.seat)),
    () => (hasTokens() ? _("Mend a token") : _("Enter your tokens")),
  );
  const keys = html(
    "div",
    { class: "overview-keys" },
    button("‹", turnToRace, { class: "round", "aria-label": _("Back to the race") }),
    shownWhile(
      button(_("How it adds up"), () => openAccount(table)),
      hasResult,
    ),
    shownWhile(mend, () => hasResult() && (table.isHost || table.state.step !== "game-over")),
    liveText(html("h2"), () => !hasResult() && heading(table)),
    table.view === "host" && createNextKey(table),
  );
  const byHand = table.isHost
    ? rollCall(table, bettor)
    : shownWhile(
        button(_("Enter your tokens by hand"), () => bettor.choose(table.seat), { class: "by-hand" }),
        () => ownAccount(table) && !hasResult() && table.state.step !== "game-over",
      );
  const element = html("div", { class: "overview" }, result, keys, createPhotoKeys(table), offers, byHand);
  return live(element, () => {
    element.classList.toggle("personal", Boolean(readResult(table)));
    element.classList.toggle("unsettled", isPhotoDue(table) && table.photos.can_read);
  });
}
