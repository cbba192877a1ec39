// After the finish: which squares pay, the tokens, the sums and the standings. Also of the earlier races.

/** @import { Squares, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html, whenChanged } from "../../dom.js";
import { live, liveContent, redraw } from "../../redraw.js";
import { isInUse } from "../../taps.js";
import { _ } from "../../words.js";
import { betName, outcomeNames } from "./bets.js";
import { createBoard } from "./board.js";
import { createBooks } from "./books.js";
import { openRolls } from "./earlier-rolls.js";
import { chooseRace, chosenRace, lastSheet, openRace, openSheet } from "./open-sheet.js";
import { raceName, racesUpTo } from "./races.js";
import { createRack } from "./rack.js";

// Time to see the winner cross the line.
const TURN_TO_BOARD_MS = 4000;
const OUTCOMES = /** @type {const} */ (["won", "lost", "void"]);

/** @param {Table} table @param {string} bet @param {number} race */
function openVerdict(table, bet, race) {
  const seen = table.state.seq;
  /** @param {ReadySetBet.Sent.Overrule["outcome"]} outcome */
  const rule = (outcome) => table.send({ type: "overrule", bet, outcome, race, seen }).then(() => dialog.close());
  const dialog = openDialog(
    `${raceName(race)}: ${betName(bet)}`,
    html("p", {}, _("The table may overrule the outcome of this bet. To place a token, first choose whose.")),
    OUTCOMES.map((outcome) => button(outcomeNames()[outcome], () => rule(outcome))),
    button(_("As the rules say"), () => rule(null)),
  );
}

/** @param {Table} table */
function raceTabs(table) {
  function read() {
    const { race, players, rerun } = table.state;
    return { last: rerun || (race.number === 1 && !players.length) ? 0 : race.number, open: openRace(table.state) };
  }
  return liveContent(html("div", { class: "row tabs" }), read, ({ last, open }) => {
    /** @param {number} number */
    function choose(number) {
      chooseRace(number === open ? null : number);
      redraw();
    }
    const tabs = racesUpTo(last).map((number) =>
      button(raceName(number), () => choose(number), { "aria-pressed": String(number === open) }),
    );
    return last > 0 && [html("b", {}, _("Bets")), tabs];
  });
}

/** @param {Table} table */
function unfinishedRaces(table) {
  /** @param {number} number */
  function notice(number) {
    const text = _("Race {number} is short of the finish. Add its missing rolls.", { number });
    if (table.view !== "host") return html("p", {}, text);
    return button(text, () => openRolls(table, number), { class: "primary" });
  }
  return liveContent(
    html("div", { class: "unfinished stack" }),
    () => table.state.unfinished,
    (races) => races.map(notice),
  );
}

/** @param {Table} table */
export function createDesk(table) {
  const rack = createRack(table);
  const slot = html("div");
  const element = html(
    "section",
    { class: "desk", "aria-label": _("The betting board") },
    raceTabs(table),
    unfinishedRaces(table),
    html("div", { class: "betting" }, rack.element, rack.sideBets, slot),
    createBooks(table),
  );
  /** @type {Squares | undefined} */
  let printed;
  // `tapped`: the board has been, since the game last went on.
  let [isFirst, tapped, timer] = [true, false, 0];

  /** @param {string} bet @param {number} square */
  function tap(bet, square) {
    const open = openSheet(table);
    if (!open) return;
    tapped = true;
    if (rack.owner()) rack.tap(bet, square);
    else if (table.isHost) openVerdict(table, bet, open.sheet.number);
  }

  // The board never turns to another race under a finger, and a slow player keeps it until the next finish.
  function raceBeingEntered() {
    const { race } = table.state;
    const sheet = lastSheet();
    if (!sheet || sheet.number >= race.number) return null;
    const chosen = chosenRace() !== null;
    const unfinished = race.status !== "finished" && sheet.waiting.includes(rack.owner(sheet)?.name ?? "");
    const begun = chosen || sheet.tokens.some(({ player }) => player === table.seat);
    const slow = !table.isHost && unfinished && begun;
    const busy = tapped && isInUse(slot) && (chosen || unfinished);
    return slow || busy ? sheet.number : null;
  }

  function followTheGame() {
    const { race, step, rerun } = table.state;
    chooseRace(isFirst ? null : raceBeingEntered());
    tapped = false;
    clearTimeout(timer);
    if (chosenRace()) return;
    if (race.status !== "finished" || step === "game-over") return isFirst || scrollTo(0, 0);
    if (!rerun) timer = setTimeout(() => scrollY === 0 && element.scrollIntoView(), TURN_TO_BOARD_MS);
  }
  /** @type {(...stage: unknown[]) => void} */
  const atEachStage = whenChanged(followTheGame);

  liveContent(
    slot,
    () => {
      if (openRace(table.state)) printed ??= table.report("reports/board")?.squares;
      return openSheet(table) && printed && (table.isHost || Boolean(rack.owner()));
    },
    (tappable) => printed && createBoard(table, printed, tappable ? tap : undefined),
  );
  return live(element, () => {
    const { number, race, step } = table.state;
    atEachStage(number, race.number, race.status, step);
    isFirst = false;
    element.classList.toggle("open", openRace(table.state) !== null);
  });
}
