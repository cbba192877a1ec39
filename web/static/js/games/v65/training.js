// The training: whose throw it is, ± keys for what the track gives and takes, and each stable's results.

/** @import { Properties } from "../../types.js" */
/** @import { State, StepForm, Table } from "./types.js" */
import { button, html, whenChanged } from "../../dom.js";
import { key } from "../../keys.js";
import { signed } from "../../money.js";
import { live, liveContent, liveText, redraw } from "../../redraw.js";
import { _ } from "../../words.js";
import { bookedInput } from "./entries.js";
import { formsOf, horseLabel, horseOf, playerLabel, playerNamed, present, stableOf } from "./horses.js";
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
    !hasTurn && html("h3", {}, horseLabel(table.state, number)),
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

/** @param {Table} table @param {string} player @param {() => number | undefined} chosen @param {(number: number) => void} pick */
function stable(table, player, chosen, pick) {
  const horses = liveContent(
    html("div", { class: "keys" }),
    () => [stableOf(table.state, player), chosen(), trainingOf(table.state).finished],
    ([own, shown, finished]) =>
      own.map(({ number, form }) =>
        button([html("small", {}, `${finished.includes(number) ? "✓ " : ""}#${number}`), form], () => pick(number), {
          "aria-pressed": String(number === shown),
          "data-number": number,
        }),
      ),
  );
  const money = bookedInput(
    table,
    () => playerNamed(table.state, player)?.training || null,
    (typed) => ({ type: "training", player, amount: typed || 0 }),
    {
      name: "amount",
      inputmode: "text",
      placeholder: "0",
      "aria-label": `${player}: ${_("Money won or lost, + or −")}`,
    },
  );
  const name = html("span", {}, playerLabel(table.state, player));
  return html("div", { class: "line stable", "data-name": player }, name, horses, money);
}

/** @param {Table} table @returns {StepForm} */
export function training(table) {
  const players = ownPlayers(table).map(({ name }) => name);
  // A horse that was tapped out of turn. It holds until the turn comes to one of this phone's horses.
  /** @type {number | null} */
  let picked = null;
  /** @param {number} number */
  const pick = (number) => ((picked = picked === number ? null : number), redraw());

  const own = () => players.flatMap((name) => stableOf(table.state, name));
  /** @param {number | null} wanted */
  const ownHorse = (wanted) => own().find(({ number }) => number === wanted);
  const chosen = () =>
    ownHorse(picked) ?? ownHorse(trainingOf(table.state).turn) ?? (hosts(table) ? undefined : own().at(0));
  const followTurn = whenChanged((/** @type {number | null} */ turn) => ownHorse(turn) && (picked = null));

  function read() {
    const [{ first, turn, finished }, horse] = [trainingOf(table.state), chosen()];
    return horse ? { horse, hasTurn: horse.number === turn, finished: finished.includes(horse.number) } : { first };
  }
  const starters = () =>
    players.map((player) => key(playerLabel(table.state, player), () => table.send({ type: "starter", player })));
  const panel = live(html("div", { class: "stack tight" }), () => followTurn(trainingOf(table.state).turn));
  liveContent(panel, read, (facts) =>
    facts.horse
      ? horseKeys(table, facts.horse, facts)
      : !facts.first && hosts(table) && html("div", { class: "bidders starters" }, starters()),
  );
  return {
    content: [
      liveText(html("p", { class: "whose-turn" }), () => whoseTurn(table.state)),
      panel,
      players.map((player) => stable(table, player, () => chosen()?.number, pick)),
    ],
    isBusy: () => Boolean(trainingOf(table.state).turn || !trainingOf(table.state).first),
  };
}
