// After the finish: which squares pay, the tokens, the sums and the standings. Also of the earlier races.

import { openDialog } from "../../dialog.js";
import { button, html, show, whenChanged } from "../../dom.js";
import { standingRows } from "../../money.js";
import { request } from "../../requests.js";
import { isInUse } from "../../taps.js";
import { _ } from "../../words.js";
import { accountPanels } from "./accounts.js";
import { betName, dollars, outcomeNames } from "./bets.js";
import { createBoard } from "./board.js";
import { openCards } from "./cards.js";
import { openRolls } from "./earlier-rolls.js";
import { createNextKey } from "./next-key.js";
import { openPlayers } from "./players.js";
import { raceName, racesUpTo, setOpenRace } from "./races.js";
import { createRack } from "./rack.js";

// Time to see the winner cross the line.
const TURN_TO_BOARD_MS = 4000;

function openVerdict(table, bet, race) {
  const seen = table.state.seq;
  const rule = (outcome) => table.send({ type: "overrule", bet, outcome, race, seen }).then(() => dialog.close());
  const dialog = openDialog(
    `${raceName(race)}: ${betName(bet)}`,
    html("p", {}, _("The table may overrule the outcome of this bet. To place a token, first choose whose.")),
    Object.entries(outcomeNames()).map(([outcome, name]) => button(name, () => rule(outcome))),
    button(_("As the rules say"), () => rule(null)),
  );
}

export function createDesk(table) {
  const [tabs, heading, doubles] = [
    html("div", { class: "row tabs" }),
    html("h2"),
    html("p", { class: "aside doubles" }),
  ];
  const [slot, accounts, standings] = [
    html("div"),
    html("div", { class: "accounts" }),
    html("ol", { class: "standings" }),
  ];
  const rack = createRack(table);
  const next = table.view === "host" && createNextKey(table);
  const mend =
    table.view === "host" &&
    button(_("Correct a roll of this race"), () => openRolls(table, sheet.number), { hidden: true });
  const tools =
    table.view === "host" &&
    html(
      "div",
      { class: "row" },
      button(_("Players"), () => openPlayers(table)),
      button(_("Cards"), () => openCards(table)),
      mend,
    );
  const [unfinished, waiting] = [html("div", { class: "unfinished stack" }), html("p", { class: "aside waiting" })];
  const books = html("div", { class: "books" }, heading, standings, waiting, doubles, accounts, next.element, tools);
  const element = html(
    "section",
    { class: "desk", "aria-label": _("The betting board") },
    tabs,
    unfinished,
    html("div", { class: "betting" }, rack.element, rack.sideBets, slot),
    books,
  );
  let printed, board, sheet, chosen, stage, tappedIn, timer;
  let opened = 0;

  function tap(bet, square) {
    tappedIn = stage;
    if (rack.holder()) rack.tap(bet, square);
    else if (table.isHost) openVerdict(table, bet, sheet.number);
  }

  const showTabs = whenChanged((last, open) => {
    const choose = (number) => {
      chosen = number === open ? null : number;
      update(table.state);
    };
    const tab = (number) => button(raceName(number), () => choose(number), { "aria-pressed": String(number === open) });
    show(tabs, last > 0 && [html("b", {}, _("Bets")), racesUpTo(last).map(tab)]);
  });
  const showUnfinished = whenChanged((races) => {
    const text = (number) => _("Race {number} is short of the finish. Add its missing rolls.", { number });
    const notice = (number) =>
      table.view === "host"
        ? button(text(number), () => openRolls(table, number), { class: "primary" })
        : html("p", {}, text(number));
    show(unfinished, races.map(notice));
  });
  const showBoard = whenChanged((tappable) => {
    board = createBoard(table.state, printed, tappable && tap);
    show(slot, board.element);
  });
  const showAccounts = whenChanged((players, all) => show(accounts, accountPanels(table, players, all)));

  // The board never turns to another race under a finger, and a slow player keeps it until the next finish.
  function isEntering(race) {
    if (!element.classList.contains("open") || !(sheet?.number < race.number)) return false;
    const unfinished = sheet.waiting.includes(rack.holder());
    const begun = chosen !== null || sheet.tokens.some(({ player }) => player === table.seat);
    const slow = !table.isHost && unfinished && begun && race.status !== "finished";
    const busy = tappedIn === stage && isInUse(slot);
    return slow || (busy && (chosen !== null || (unfinished && race.status !== "finished")));
  }

  function turnTo({ race, step }) {
    const now = `${race.number} ${race.status} ${step}`;
    if (now === stage) return;
    const live = stage !== undefined;
    [stage, chosen] = [now, isEntering(race) ? sheet.number : null];
    clearTimeout(timer);
    if (chosen) return;
    const over = step === "game-over";
    if (race.status !== "finished" || over) return live && scrollTo(0, 0);
    const turn = () => scrollY === 0 && element.scrollIntoView();
    if (!table.state.rerun) timer = setTimeout(turn, TURN_TO_BOARD_MS);
  }

  async function update(state) {
    const { race, players } = state;
    const asked = ++opened;
    turnTo(state);
    const open = state.rerun ? null : (chosen ?? (race.status === "finished" ? race.number : null));
    showTabs(state.rerun || (race.number === 1 && !players.length) ? 0 : race.number, open);
    showUnfinished(state.unfinished);
    setOpenRace(open);
    element.classList.toggle("open", open !== null);
    if (open === null) return;
    const earlier = open < race.number;
    const [squares, report] = await Promise.all([
      printed ?? request("/page/reports/board").then((answer) => answer.squares),
      earlier ? request(`/page/reports/sheet-${open}`) : state,
    ]).catch(() => []);
    if (!report || table.state.seq !== state.seq || asked !== opened) return;
    [printed, sheet] = [squares, report.sheet];
    rack.update(state, sheet);
    showBoard(table.isHost || Boolean(rack.holder()));
    board.update(state, sheet);
    next.update?.(state);
    if (mend) mend.hidden = !earlier;
    heading.textContent = players.length ? _("Standings after race {number}", { number: open }) : _("Lit squares pay");
    waiting.hidden = !sheet.waiting.length || !sheet.outcomes;
    waiting.textContent = _("Tokens not entered: {names}.", { names: sheet.waiting.join(", ") });
    doubles.textContent = Object.entries(sheet.doubles)
      .map(([dice, count]) => `${dice}: ${count}×`)
      .join(" · ");
    show(standings, standingRows(sheet.standings, dollars));
    showAccounts(players, sheet.accounts);
  }

  return { element, update };
}
