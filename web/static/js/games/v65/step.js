// Outside a race: what happens now, its form, what the banker pays and collects, and the way on.

/** @import { State, StepForm, Table } from "./types.js" */
import { ask, fetchSheet } from "../../dialog.js";
import { button, html, whenChanged } from "../../dom.js";
import { finalTotals } from "../../final-totals/place.js";
import { key, restingAtChanges } from "../../keys.js";
import { amount, provisionalRows, standingRows } from "../../money.js";
import { notify } from "../../notices.js";
import { classWhileHolding, live, liveContent, liveText, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { auction } from "./auction.js";
import { wantedKey } from "./box-forms.js";
import { wanted } from "./box-parts.js";
import { createDues } from "./dues.js";
import { booked } from "./entries.js";
import { guide } from "./guide.js";
import { cashOf, playerNamed, present } from "./horses.js";
import { lineUp, withoutEntry } from "./line-up.js";
import { copyingKey, lobby } from "./lobby.js";
import { createOwnResult, lastResult } from "./outcome.js";
import { payout } from "./payout.js";
import { hosts, ownPlayers } from "./seat.js";
import { sellBack } from "./sell-back.js";
import { fetchStepRules } from "./sheets.js";
import { stepFacts } from "./step-facts.js";
import { training } from "./training.js";

/** @type {Partial<Record<State["step"], (table: Table) => StepForm>>} */
const FORMS = {
  "set-up": lobby,
  auction,
  training,
  "line-up": lineUp,
  payout,
  "sell-back": sellBack,
};

/** @param {Table} table */
function feeLine({ isHost, state: { bank, rules } }) {
  if (!bank?.programme) return "";
  const money = amount(bank.programme.fee);
  return rules.cashless || !isHost
    ? _("Entry fee: {money} a horse. Lay your bets, face down.", { money })
    : _("Collect {money} for each horse. Lay your bets, face down.", { money });
}

/** @param {State} state */
const paperSums = ({ bank, rules }) => (rules.cashless ? "" : JSON.stringify(bank?.due));

/** @param {Table} table @param {string} [shown] The sums that were on the screen when the finger came down. */
async function goOn(table, shown = paperSums(table.state)) {
  if (table.state.step === "game-over") return fetchSheet("new-game", table);
  const [doubt, seen] = [withoutEntry(table.state), table.state.seq];
  if (!(await booked())) return false;
  // Leaving the odds' box books them, and so the banker may not have seen what to pay.
  if (table.state.step === "payout" && shown !== paperSums(table.state)) {
    return notify(_("The sums have changed. Pay them first."));
  }
  if (!doubt) return table.send({ type: "next" });
  return (await ask(doubt, _("Do it anyway"))) && table.send({ type: "next", seen });
}

/** @param {Table} table @param {StepForm} [form] */
function onwardKeys(table, form) {
  /** @type {string | undefined} */
  let shown;
  const first = () => form?.beforeGoingOn?.() || undefined;
  const pressed = () => ((first()?.[1] ?? (() => goOn(table, shown)))(), (shown = undefined));
  const next = key("", pressed, { class: "next", onpointerdown: () => (shown = paperSums(table.state)) });
  const undo = key(_("Undo"), () => table.send({ type: "undo" }));
  const missing = wantedKey(table);
  liveText(next, () => first()?.[0] ?? guide(table.state)[1]);
  return live(html("div", { class: "keys onward" }, undo, missing, next), () => {
    next.hidden = Boolean(wanted(table.state));
    undo.hidden = table.state.step === "set-up";
    next.classList.toggle("primary", !form?.isBusy?.());
    undo.disabled = !table.state.can_undo;
  });
}

/** @param {Table} table */
const finalStandings = (table) =>
  liveContent(
    html("ol", { class: "standings final" }),
    () => [table.state.standings, table.state.bank?.unread.length, table.state.bank?.players],
    ([standings, unread]) =>
      unread
        ? provisionalRows(standings, ({ name }) => cashOf(present(playerNamed(table.state, name))))
        : standingRows(standings),
  );

/** @param {Table} table @param {StepForm} [form] */
function heading(table, form) {
  const help = button("?", () => fetchStepRules(table), { class: "round help", "aria-label": _("Rules of this step") });
  return html(
    "div",
    { class: "line step-head" },
    liveText(html("h2"), () => guide(table.state)[0]),
    form?.turnKey,
    shownWhile(help, () => guide(table.state).slice(2).some(Boolean)),
  );
}

// The warning and the gold key stay at the foot of the screen. While they cover anything, an arrow says so.
/** @param {Table} table @param {StepForm} [form] */
function foot(table, form) {
  const element = html(
    "div",
    { class: "step-foot" },
    liveText(html("p", { class: "warning", role: "status" }), () => form?.warning?.() || ""),
    hosts(table) ? onwardKeys(table, form) : [table.seat && wantedKey(table), form?.onward],
  );
  const end = html("div", { class: "step-end" });
  const watch = new IntersectionObserver(([...entries]) => {
    const { isIntersecting, boundingClientRect } = present(entries.pop());
    element.classList.toggle("covering", !isIntersecting && boundingClientRect.top > 0);
    if (!end.isConnected) watch.disconnect();
  });
  watch.observe(end);
  return [element, end];
}

// Made once for each step.
/** @param {Table} table */
function panels(table) {
  const { step } = table.state;
  const form = hosts(table) || ownPlayers(table).length ? FORMS[step]?.(table) : undefined;
  const facts = !(hosts(table) && form) && stepFacts(table);
  const everybody = () => table.state.bank?.players ?? [];
  return [
    html(
      "section",
      { class: "panel step" },
      heading(table, form),
      step === "pools" && lastResult(table),
      html("fieldset", { class: "stack tight own" }, form ? form.content : facts),
      step === "line-up" && liveText(html("p", { class: "totals" }), () => feeLine(table)),
      !(form && ["payout", "sell-back"].includes(step)) &&
        createDues(table, () => (ownPlayers(table).length ? ownPlayers(table) : everybody())),
      step === "game-over" && table.seat && createOwnResult(table),
      step === "game-over" && [finalStandings(table), finalTotals(table)],
      foot(table, form),
    ),
    copyingKey(table),
    classWhileHolding(
      html(
        "section",
        { class: "panel below" },
        html("div", { class: "stack" }, form && (form.below || (step !== "line-up" && facts))),
        createDues(table, everybody, { itemised: true }),
      ),
      { filled: "li, .line, .totals" },
    ),
  ];
}

/** @param {Table} table */
export function createStep(table) {
  const isOn = () => table.state.race.status !== "running" && !table.state.rerun;
  function which() {
    const { rerun, step, race, number } = table.state;
    return [rerun, step, race.status, race.number, number, ownPlayers(table).length];
  }
  /** @type {(step: unknown) => void} */
  const toTheTop = whenChanged(() => scrollTo(0, 0));
  const element = live(html("div", { class: "between-races" }), () => toTheTop(which()));
  liveContent(
    element,
    () => isOn() && which(),
    (step) => step && panels(table),
  );
  // The last horse needs no tap, and one that it gets all the same must not lay a chip. Nor may a late chip sell a horse.
  restingAtChanges(element, () => [table.state.step, table.state.race.status]);
  return shownWhile(element, isOn);
}
