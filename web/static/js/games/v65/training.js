// The training: whose throw it is, ± keys for what the track gives and takes, and each stable's results.

/** @import { Properties } from "../../types.js" */
/** @import { State, StepForm, Table } from "./types.js" */
import { button, html, whenChanged } from "../../dom.js";
import { key } from "../../keys.js";
import { signed } from "../../money.js";
import { classWhileHolding, live, liveContent, liveText, redraw, shownWhile } from "../../redraw.js";
import { _ } from "../../words.js";
import { bookedInput } from "./entries.js";
import { formsOf, horseLabel, horseOf, playerLabel, playerNamed, present, stableOf, stableRow } from "./horses.js";
import { ownPurse } from "./purses.js";
import { hosts, ownPlayers } from "./seat.js";

const SUMS = [-1000, -500, -100, 100, 500, 1000];

/** @param {State} state */
export const trainingOf = ({ bank }) => present(bank?.training);

/** @param {State} state */
export function whoseTurn(state) {
  const { first, turn } = trainingOf(state);
  const horse = turn && horseOf(state, turn);
  if (horse) return _("{name} throws for {horse}.", { name: horse.owner, horse: horseLabel(state, turn) });
  return first ? _("Every horse has finished.") : _("All throw the plain die. The highest begins.");
}

/** @param {Table} table @param {V65.Horse} horse @param {{ hasTurn: boolean, finished: boolean }} standing */
function horseKeys(table, horse, { hasTurn, finished }) {
  const { number, name } = horse;
  /** @param {string} label @param {{ steps?: number, money?: number }} change @param {Properties} [properties] */
  const train = (label, change, properties) =>
    key(label, () => table.send({ type: "train", number, ...change }, { again: true }), properties);
  const forms = formsOf(horse).map((form) =>
    button(form, () => table.send({ type: "form", number, form }), { "aria-pressed": String(form === horse.form) }),
  );
  /** @param {boolean} done */
  const trained = (done) => () => table.send({ type: "trained", number, finished: done });
  return [
    !hasTurn && hosts(table) && html("h3", {}, horseLabel(table.state, number)),
    html(
      "div",
      { class: "keys forms", role: "group", "aria-label": _("Form of {horse}", { horse: name }) },
      train("−", { steps: -1 }, { "aria-label": _("Form down") }),
      forms,
      train("+", { steps: 1 }, { "aria-label": _("Form up") }),
    ),
    html(
      "div",
      { class: "keys worded" },
      SUMS.map((money) => train(signed(money), { money })),
    ),
    html(
      "div",
      { class: "keys" },
      finished
        ? hosts(table) && key(_("Not finished after all"), trained(false))
        : key(_("Has finished"), trained(true)),
      hasTurn && key(_("Next horse"), trained(false), { class: "primary" }),
    ),
  ];
}

/** @typedef {{ chosen: () => number | undefined, pick: (number: number) => void }} Picking */

// The host's keys have room only for numbers, and a player's own say the names.
/** @param {Table} table @param {string} player @param {Picking} picking */
const stableKeys = (table, player, { chosen, pick }) =>
  liveContent(
    html("div", { class: hosts(table) ? "keys" : "own-horses" }),
    () => [stableOf(table.state, player), chosen(), trainingOf(table.state).finished],
    ([own, shown, finished]) =>
      own.map(({ number, name, form }) => {
        const label = `${finished.includes(number) ? "✓ " : ""}${hosts(table) ? `#${number}` : name}`;
        return button([html("small", {}, label), form], () => pick(number), {
          "aria-pressed": String(number === shown),
          "data-number": number,
        });
      }),
  );

/** @param {Table} table @param {string} player */
const moneyInput = (table, player) =>
  bookedInput(
    table,
    () => playerNamed(table.state, player)?.training || null,
    (typed) => ({ type: "training", player, amount: typed || 0 }),
    {
      name: "amount",
      inputmode: "text",
      placeholder: "± 0",
      "aria-label": `${player}: ${_("Money won or lost, + or −")}`,
    },
  );

/** @param {Table} table @param {Picking} picking */
const stables = (table, picking) =>
  liveContent(
    html("div", { class: "stack tight" }),
    () => ownPlayers(table).map(({ name, colour }) => ({ name, colour })),
    (players) =>
      players.map(({ name }) =>
        stableRow(
          { class: "line stable", "data-name": name },
          html("span", {}, playerLabel(table.state, name)),
          stableKeys(table, name, picking),
          moneyInput(table, name),
        ),
      ),
  );

/** @param {Table} table */
function starters(table) {
  const read = () => ownPlayers(table).map(({ name, colour }) => ({ name, colour }));
  /** @param {string} player */
  const starter = (player) =>
    hosts(table)
      ? key(playerLabel(table.state, player), () => table.send({ type: "starter", player }))
      : key(_("I threw highest"), () => table.send({ type: "starter", player }), { class: "primary" });
  const element = html("div", { class: hosts(table) ? "bidders starters" : "keys" });
  classWhileHolding(element, { four: ":scope > :nth-child(4):last-child" });
  return liveContent(element, read, (players) => players.map(({ name }) => starter(name)));
}

/** @param {Table} table @returns {StepForm} */
export function training(table) {
  // A horse that was tapped out of turn. It holds until the turn comes to one of this phone's horses.
  /** @type {number | null} */
  let picked = null;
  /** @param {number} number */
  const pick = (number) => ((picked = picked === number ? null : number), redraw());

  const own = () => ownPlayers(table).flatMap(({ name }) => stableOf(table.state, name));
  /** @param {number | null} wanted */
  const ownHorse = (wanted) => own().find(({ number }) => number === wanted);
  function chosen() {
    const { first, turn } = trainingOf(table.state);
    return ownHorse(picked) ?? ownHorse(turn) ?? (first && !hosts(table) ? own().at(0) : undefined);
  }
  const followTurn = whenChanged((/** @type {number | null} */ turn) => ownHorse(turn) && (picked = null));

  function read() {
    const [{ turn, finished }, horse] = [trainingOf(table.state), chosen()];
    return horse ? { horse, hasTurn: horse.number === turn, finished: finished.includes(horse.number) } : null;
  }
  const panel = html("div", { class: "stack tight" });
  liveContent(panel, read, (facts) => facts && horseKeys(table, facts.horse, facts));
  const whose = live(html("p", { class: "whose-turn" }), () => {
    const { turn } = trainingOf(table.state);
    followTurn(turn);
    whose.classList.toggle("yours", Boolean(turn && horseOf(table.state, turn)?.owner === table.seat));
  });
  liveText(whose, () => whoseTurn(table.state));
  const picking = { chosen: () => chosen()?.number, pick };
  const keys = [
    whose,
    shownWhile(starters(table), () => !chosen() && !trainingOf(table.state).first),
    shownWhile(panel, chosen),
  ];
  const purse = () =>
    html(
      "div",
      { class: "line stable", "data-name": table.seat },
      ownPurse(table, { withHorses: false }),
      moneyInput(table, table.seat),
    );
  return {
    content: hosts(table) ? [keys, stables(table, picking)] : [purse(), stableKeys(table, table.seat, picking), keys],
    isBusy: () => Boolean(trainingOf(table.state).turn || !trainingOf(table.state).first),
  };
}
