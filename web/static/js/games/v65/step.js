// Outside a race: what happens now, its form, what the banker pays and collects, and the way on.

import { ask } from "../../dialog.js";
import { button, html, show, whenChanged } from "../../dom.js";
import { key } from "../../keys.js";
import { amount, standingRows } from "../../money.js";
import { openNewGame } from "../../new-game.js";
import { _ } from "../../words.js";
import { auction } from "./auction.js";
import { myBox, openLoan, openProgramme } from "./box.js";
import { dueRows } from "./dues.js";
import { booked } from "./entries.js";
import { lineUp, withoutEntry } from "./line-up.js";
import { payout, stillEntering } from "./payout.js";
import { createRules, guide } from "./rules.js";
import { hosts, ownPlayers } from "./seat.js";
import { sellBack } from "./sell-back.js";
import { FACTS } from "./step-facts.js";
import { training } from "./training.js";

// Each makes its controls once for the step: `content`, what goes `below` the step, and their `update`.
// While it is `busy`, it has a plainer next action than going on.
const FORMS = { "set-up": myBox, auction, training, "line-up": lineUp, payout, "sell-back": sellBack };

const lacksProgramme = ({ race, bank }) => !race.length || !bank.programme;

function feeLine({ isHost, state: { bank, rules } }) {
  const money = amount(bank.programme.fee);
  return rules.cashless || !isHost
    ? _("Entry fee: {money} a horse. Lay your bets, face down.", { money })
    : _("Collect {money} for each horse. Lay your bets, face down.", { money });
}

export function createStep(table) {
  const [heading, rules, fee] = [html("h2"), createRules(), html("p", { class: "totals" })];
  const [nets, dues] = [html("ul", { class: "sums nets" }), html("ul", { class: "sums dues" })];
  const [controls, extra] = [html("fieldset", { class: "stack tight own" }), html("div", { class: "stack" })];
  const final = html("ol", { class: "standings final" });

  async function goOn() {
    if (["set-up", "game-over"].includes(table.state.step)) return openNewGame(table);
    const [doubt, seen] = [withoutEntry(table.state) || stillEntering(table.state), table.state.seq];
    if (!(await booked())) return false;
    if (!doubt) return table.send({ type: "next" });
    return (await ask(doubt, _("Do it anyway"))) && table.send({ type: "next", seen });
  }

  const [next, undo] = [key("", goOn, { class: "next" }), key(_("Undo"), () => table.send({ type: "undo" }))];
  const askForProgramme = () => openProgramme(table, table.state.race.number);
  const missing = button("", () => (lacksProgramme(table.state) ? askForProgramme() : openLoan(table)), {
    class: "primary",
  });
  const keys = hosts(table) && html("div", { class: "keys onward" }, undo, missing, next);
  const element = html("section", { class: "panel step" }, heading, rules.element, controls, fee, nets, final, keys);
  const below = html("section", { class: "panel below" }, extra, dues);
  let form, facts;

  const enter = whenChanged((step, _race, _game, acts) => {
    [form, facts] = [acts && FORMS[step]?.(table), (!hosts(table) || !FORMS[step]) && FACTS[step]?.(table)];
    show(controls, (form || facts)?.content);
    show(extra, form && (form.below || (step !== "line-up" && facts?.content)));
    scrollTo(0, 0);
  });

  function update(state) {
    const { step, race, bank } = state;
    below.hidden = element.hidden = race.status === "running" || Boolean(state.rerun);
    const own = ownPlayers(table);
    enter(state.rerun ? null : step, race.number, state.number, hosts(table) || own.length > 0);
    if (element.hidden) return;
    [heading.textContent, next.textContent] = guide(state);
    rules.update(state);
    for (const part of [form, facts]) part?.update?.(state);
    const paying = bank && step !== "line-up";
    show(nets, paying && dueRows(table, own.length ? own : bank.players));
    show(dues, paying && dueRows(table, bank.players, true));
    fee.textContent = step === "line-up" && bank?.programme ? feeLine(table) : "";
    show(final, step === "game-over" && standingRows(state.standings));
    below.hidden = !below.textContent;
    missing.hidden = !bank || (bank.due !== null && !(step === "line-up" && lacksProgramme(state)));
    if (bank)
      missing.textContent = lacksProgramme(state)
        ? _("Enter this race from the race programme")
        : _("Enter the terms of a loan");
    next.hidden = !missing.hidden;
    next.classList.toggle("primary", !form?.busy?.(state));
    undo.disabled = !state.can_undo;
  }

  return { element, below, update };
}
