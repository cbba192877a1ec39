// Whose tokens are being placed, which one goes down next, and who has finished.

import { button, html, show, whenChanged } from "../../dom.js";
import { field, tick } from "../../forms.js";
import { dot } from "../../money.js";
import { notify } from "../../notices.js";
import { redraw } from "../../redraw.js";
import { markActed } from "../../taps.js";
import { _ } from "../../words.js";
import { betName } from "./bets.js";
import { horseSelect } from "./horses.js";
import { raceName } from "./races.js";
import { passName, playerWithPass } from "./seat.js";

const same = (one, other) => one.value === other?.value && one.card === other.card;

export function createRack(table) {
  let state, sheet;
  // `token` is a value, with its VIP card if it has one. `other` is the host's token of any value.
  let chosen = { pass: null, token: null, other: false };
  // Taps come faster than the answers, and each must take the next token.
  const onTheWay = [];

  const playing = () => state.players.filter(({ name }) => sheet.accounts.some(({ player }) => player === name));
  const mayEnter = () => table.isHost || state.step !== "game-over";
  function player() {
    const own = table.isHost ? playerWithPass(state, chosen.pass) : state.players.find((p) => p.name === table.seat);
    return playing().includes(own) && mayEnter() ? own : undefined;
  }
  // An earlier race's sheet is fetched, so the board may be older than the table's state.
  const send = (command, words) =>
    table.send({ ...command, player: player().name, race: sheet.number, seen: state.seq }, { words });

  const [players, tokens, hint] = [
    html("div", { class: "who" }),
    html("div", { class: "row in-hand" }),
    html("p", { class: "aside" }),
  ];
  const value = html("input", { type: "number", name: "value", min: 1, max: 99, value: 2, required: true });
  value.setAttribute("aria-label", _("Token value"));
  const other = button(_("Other"), chooseOther, { "aria-label": _("Other: any token, on any square") });
  const done = tick(
    _("All entered"),
    () => Boolean(sheet?.done.includes(player()?.name)),
    (on) => send({ type: "done", done: on }),
  );
  const hand = html("div", { class: "line hand" }, tokens, value, table.isHost && other);
  const foot = html("div", { class: "line rack-foot" }, hint, done);
  const element = html("div", { class: "rack" }, table.isHost && players, hand, foot);
  const sideBets = html("div", { class: "stack side-bets" });

  function inHand() {
    const index = state.players.indexOf(player());
    const rack = [
      ...(sheet.racks[index] ?? []).map((value) => ({ value })),
      ...(sheet.extras[index] ?? []).map(({ value, id, name }) => ({ value, card: id, name })),
    ];
    const lying = ({ bet, square, player }) =>
      sheet.tokens.some((t) => t.player === player && t.bet === bet && t.square === square);
    const fromThisRack = (sent) => sent.player === player()?.name && sent.race === sheet.number && !sent.extra;
    for (const sent of onTheWay.filter((sent) => fromThisRack(sent) && !lying(sent))) {
      const at = rack.findIndex((token) => same(token, sent));
      if (at >= 0) rack.splice(at, 1);
    }
    return rack;
  }

  const nextToken = () => inHand().find((token) => same(token, chosen.token)) ?? inHand()[0];

  function choose(changes) {
    chosen = { ...chosen, token: null, other: false, ...changes };
    update(state, sheet);
  }

  // A double tap would choose, and then let go again.
  function toggle(changes) {
    markActed({ sent: false });
    choose(changes);
  }

  function chooseOther() {
    if (chosen.token) value.value = chosen.token.value;
    toggle({ other: !chosen.other });
  }

  const showPlayers = whenChanged((all, waiting, held) => {
    const chip = (one) => {
      const [pass, finished] = [passName(one), !waiting.includes(one.name)];
      const sign = html("small", { "aria-hidden": "true" }, dot(one.colour), finished ? "✓" : "…");
      const status = html("span", { class: "unseen" }, `: ${finished ? _("All entered") : _("Tokens left")}`);
      return button([html("bdi", {}, one.name), status, sign], () => toggle({ pass: pass === held ? null : pass }), {
        "aria-pressed": String(pass === held),
        "data-finished": finished,
      });
    };
    show(players, all.map(chip));
  });

  const showTokens = whenChanged((rack, next, colour) => {
    const look = ({ value, name }, index) => ({
      class: name ? "token vip" : "token",
      "data-player": colour,
      "aria-label": name && `${value}, ${name}`,
      "aria-pressed": String(index === rack.findIndex((token) => same(token, next))),
    });
    show(
      tokens,
      rack.map((token, index) => button(token.value, () => choose({ token }), look(token, index))),
    );
  });

  const showSideBets = whenChanged((name, cards) => {
    const backed = (card) => sheet.side_bets.find((bet) => bet.player === name && bet.card === card)?.horse;
    const back = (card, horse) => send({ type: "side-bet", card, horse: horse || null });
    const control = (card) => horseSelect(state, _("Which horse?"), backed.bind(null, card), back.bind(null, card));
    show(
      sideBets,
      cards.map(([card, title]) => field(title, control(card))),
    );
  });

  function hintFor(own) {
    if (own) return _("{name}: tap each token's square. Tap again to lift it.", { name: own.name });
    return table.isHost ? _("Whose tokens?") : _("The game is over. Ask the host for any change.");
  }

  function update(newState, newSheet) {
    [state, sheet] = [newState, newSheet];
    const own = player();
    const anyValue = Boolean(own?.house) || chosen.other;
    element.hidden = !playing().some(({ name }) => table.isHost || name === table.seat);
    hand.hidden = !own;
    done.hidden = !own || Boolean(own.house);
    value.hidden = !anyValue;
    other.setAttribute("aria-pressed", chosen.other);
    showPlayers(playing(), sheet.waiting, chosen.pass);
    showTokens(chosen.other ? [] : inHand(), own?.house ? chosen.token : nextToken(), own?.colour);
    showSideBets(
      own?.name,
      sheet.side_bets.filter((bet) => bet.player === own?.name).map(({ card, name }) => [card, name]),
    );
    show(hint, html("b", {}, raceName(sheet.number)), ` · ${hintFor(own)}`);
    redraw();
  }

  async function tap(bet, square) {
    const { name, house } = player();
    const own = sheet.tokens.some((token) => token.player === name && token.bet === bet && token.square === square);
    const where = { name, bet: betName(bet) };
    // A token that was picked up first is meant to go down, also beside its owner's other one.
    if (own && !chosen.other && !chosen.token)
      return send({ type: "lift", bet, square }, _("lifting the token of {name} from {bet}", where));
    const typed = chosen.other || (house && !chosen.token);
    if (typed && !value.reportValidity()) return;
    if (!typed && !nextToken()) return notify(_("{name} has no tokens left. Tap one to lift it.", { name }));
    const { value: worth, card } = typed ? { value: Number(value.value) } : nextToken();
    const command = {
      type: "place",
      player: name,
      race: sheet.number,
      bet,
      square,
      value: worth,
      card,
      extra: chosen.other,
    };
    onTheWay.push(command);
    const answer = send(command, _("the {value} of {name} on {bet}", { value: worth, ...where }));
    choose({});
    await answer;
    onTheWay.splice(onTheWay.indexOf(command), 1);
    update(state, sheet);
  }

  return { element, sideBets, update, tap, holder: () => player()?.name };
}
