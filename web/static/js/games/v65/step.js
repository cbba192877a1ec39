// Outside a race: what happens now, its rule, its form, and what the banker pays and collects.

import { button, html, show, whenChanged } from "../../dom.js";
import { key } from "../../keys.js";
import { amount, dot, standingRows } from "../../money.js";
import { openNewGame } from "../../new-game.js";
import { _ } from "../../words.js";
import { auction } from "./auction.js";
import { openLoan, openProgramme } from "./box.js";
import { booked } from "./entries.js";
import { postingName } from "./ledger.js";
import { lineUp } from "./line-up.js";
import { payout } from "./payout.js";
import { guide } from "./rules.js";
import { sellBack, training } from "./stables.js";
import { FACTS } from "./step-facts.js";

// Each makes its controls once for the step, and returns them with a way to bring them up to date.
const FORMS = { auction, training, "line-up": lineUp, payout, "sell-back": sellBack };

function dueRows(state) {
  return state.bank.players.flatMap(({ name, colour }) => {
    const own = state.bank.due.filter(({ player }) => player === name);
    const net = own.reduce((sum, posting) => sum + posting.amount, 0);
    const money = amount(Math.abs(net));
    const order = net < 0 ? _("Collect {money}", { money }) : _("Pay out {money}", { money });
    const parts = own
      .map((posting) => `${postingName(state, posting)} ${amount(posting.amount, "exceptZero")}`)
      .join(", ");
    return own.length
      ? html(
          "li",
          { "data-name": name },
          html("span", {}, dot(colour), name, html("small", {}, parts)),
          html("b", {}, order),
        )
      : [];
  });
}

export function createStep(table) {
  const [heading, rule, dues] = [html("h2"), html("ul", { class: "rule" }), html("ul", { class: "sums dues" })];
  const controls = html("fieldset", { class: "stack" });
  const final = html("ol", { class: "standings final" });
  const goOn = async () =>
    ["set-up", "game-over"].includes(table.state.step)
      ? openNewGame(table)
      : (await booked()) && table.send({ type: "next" });
  const [next, undo] = [key("", goOn, { class: "primary" }), key(_("Undo"), () => table.send({ type: "undo" }))];
  const askForProgramme = () => openProgramme(table, table.state.race.number);
  const missing = button("", () => (lacksProgramme(table.state) ? askForProgramme() : openLoan(table)), {
    class: "primary",
  });
  const keys = table.view === "host" && [missing, html("div", { class: "keys onward" }, undo, next)];
  const element = html("section", { class: "panel step" }, heading, rule, controls, dues, final, keys);
  const lacksProgramme = ({ race, box }) => !race.length || !box.races.some(({ number }) => number === race.number);
  let refresh;

  const enter = whenChanged((step) => {
    const made = table.state.bank && (table.view === "host" ? FORMS : FACTS)[step]?.(table);
    show(controls, made?.content);
    refresh = made?.update;
    scrollTo(0, 0);
  });

  function update(state) {
    const { step, race, bank } = state;
    element.hidden = race.status === "running" || Boolean(state.rerun);
    enter(state.rerun ? null : step, race.number, state.number);
    if (element.hidden) return;
    const [title, onward, ...sentences] = guide(state);
    heading.textContent = title;
    show(
      rule,
      sentences.filter(Boolean).map((sentence) => html("li", {}, sentence)),
    );
    refresh?.(state);
    show(dues, bank?.due && dueRows(state));
    show(final, step === "game-over" && standingRows(bank.standings));
    missing.hidden = !bank || (bank.due !== null && !(step === "line-up" && lacksProgramme(state)));
    missing.textContent = lacksProgramme(state)
      ? _("Enter this race from the race programme")
      : _("Enter the terms of a loan");
    next.textContent = onward;
    next.disabled = !missing.hidden;
    undo.disabled = !state.can_undo;
  }

  return { element, update };
}
