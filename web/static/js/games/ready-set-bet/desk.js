// A race's bets: the board, the tokens, the result and the standings. After the finish they come in front of the race.

/** @import { Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html, whenChanged } from "../../dom.js";
import { live, liveContent } from "../../redraw.js";
import { isInUse } from "../../taps.js";
import { _ } from "../../words.js";
import { betName, outcomeNames, printedSquares } from "./bets.js";
import { createBettor, isStopped } from "./bettor.js";
import { createBoard } from "./board.js";
import { createBooks } from "./books.js";
import { openRolls } from "./earlier-rolls.js";
import { needsKeys } from "./keypad.js";
import { chosenRace, isTurned, lastSheet, openRace, openSheet, turnToBets, turnToRace } from "./open-sheet.js";
import { createOverview } from "./overview.js";
import { resumePhoto } from "./photo/open.js";
import { raceName, racesUpTo } from "./races.js";
import { createRack } from "./rack.js";

// Time to see the winner cross the line. A host may still have a finger on the keys.
const [RUN_IN_MS, PLAYERS_RUN_IN_MS] = [4000, 2000];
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
    const choose = (number) => (number === open && isTurned() ? turnToRace() : turnToBets(number));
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
function runIn(table) {
  if (!table.seat || needsKeys(table)) return RUN_IN_MS;
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : PLAYERS_RUN_IN_MS;
}

/** @param {Table} table @param {HTMLElement} offers Room on a player's result. */
export function createDesk(table, offers) {
  const bettor = createBettor(table);
  const rack = createRack(table, bettor);
  const slot = html("div");
  const element = html(
    "section",
    { class: "desk", "aria-label": _("The betting board") },
    unfinishedRaces(table),
    createOverview(table, bettor, offers),
    html("div", { class: "betting" }, rack.element, slot, rack.sideBets),
    createBooks(table),
    raceTabs(table),
  );
  // `tapped`: the board has been, since the game last went on.
  let [isFirst, tapped, timer] = [true, false, 0];

  /** @param {string} bet @param {number} square */
  function tap(bet, square) {
    const open = openSheet(table);
    if (!open) return;
    tapped = true;
    if (bettor.owner()) rack.tap(bet, square);
    else if (table.isHost) openVerdict(table, bet, open.sheet.number);
  }

  // The board never turns to another race under a finger, and a slow player keeps it until the next finish.
  function raceBeingEntered() {
    const { race } = table.state;
    const sheet = lastSheet();
    if (!sheet || sheet.number >= race.number) return null;
    const chosen = chosenRace() !== null;
    const unfinished = race.status !== "finished" && sheet.waiting.includes(bettor.owner(sheet)?.name ?? "");
    const begun = chosen || sheet.tokens.some(({ player }) => player === table.seat);
    const slow = !table.isHost && unfinished && begun;
    const busy = tapped && isInUse(slot) && (chosen || unfinished);
    return slow || busy ? sheet.number : null;
  }

  function followTheGame() {
    const { race, step, rerun } = table.state;
    const kept = isFirst ? null : raceBeingEntered();
    const isBoardUp = isFirst || (isInFront() && chosenRace() === race.number);
    tapped = false;
    clearTimeout(timer);
    if (kept) return turnToBets(kept);
    turnToRace();
    if (race.status !== "finished" || step === "game-over" || rerun) return isFirst || scrollTo(0, 0);
    bettor.forgetLeaving();
    if (isBoardUp) return turnToBets(null);
    // A host who has scrolled away is busy with something else.
    timer = setTimeout(() => isTurned() || (table.isHost && scrollY > 0) || turnToBets(null), runIn(table));
  }
  /** @type {(...stage: unknown[]) => void} */
  const atEachStage = whenChanged(followTheGame);

  // The host answers a question about a roll with the race's keys.
  function isInFront() {
    const { state, isHost, seat } = table;
    const open = openRace(state);
    const mustWait = open === state.race.number && seat && isStopped(state) && !bettor.owner(lastSheet());
    const isAsked = isHost && state.questions.length > 0 && chosenRace() === null;
    return isTurned() && open !== null && !mustWait && !isAsked;
  }
  /** @type {(inFront: boolean, player?: string | false) => void} */
  const atEachTurn = whenChanged(() => isFirst || scrollTo({ top: 0, behavior: "instant" }));

  liveContent(
    slot,
    () => openSheet(table) && printedSquares(table.report) && (table.isHost || Boolean(bettor.owner())),
    (tappable) => {
      const printed = printedSquares(table.report);
      return printed && createBoard(table, printed, tappable ? tap : undefined);
    },
  );
  resumePhoto(table);
  return live(element, () => {
    const { number, race, step } = table.state;
    atEachStage(number, race.number, race.status, step);
    const owner = bettor.owner();
    atEachTurn(isInFront(), isInFront() && owner?.name);
    isFirst = false;
    element.classList.toggle("open", openRace(table.state) !== null);
    element.classList.toggle("in-front", isInFront());
    element.classList.toggle("entering", Boolean(owner));
  });
}
