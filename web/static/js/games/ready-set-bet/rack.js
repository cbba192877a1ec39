// The tokens in hand of the player whose board this is, and which one goes down next.

/** @import { Table } from "./types.js" */
/** @import { Bettor } from "./bettor.js" */
import { ask } from "../../dialog.js";
import { button, html, whenChanged } from "../../dom.js";
import { field } from "../../forms.js";
import { notify } from "../../notices.js";
import { live, liveContent, redraw } from "../../redraw.js";
import { markActed } from "../../taps.js";
import { _ } from "../../words.js";
import { betName } from "./bets.js";
import { horseSelect } from "./horses.js";
import { openSheet } from "./open-sheet.js";
import { raceName } from "./races.js";
import { vipName } from "./vip/faces.js";

/** @typedef {{ value: number, card?: string | null, name?: string }} InHand A token, with its VIP card if it has one. */

/** @param {InHand} one @param {InHand} [other] */
const same = (one, other) => one.value === other?.value && (one.card ?? "") === (other.card ?? "");

/** @param {Table} table @param {Bettor} bettor */
export function createRack(table, bettor) {
  const { owner } = bettor;
  // `other` is the host's token of any value.
  /** @type {{ token?: InHand, other?: boolean }} */
  let chosen = {};
  // Those that are saved, each with a `seq` that has it. An earlier race's sheet shows them only when it is fetched.
  /** @type {{ sent: ReadySetBet.Sent.Place, seq: number }[]} */
  let saved = [];

  // What each of that player's commands says. An earlier race's sheet may be older than the table's state.
  function whose() {
    const open = openSheet(table);
    return { player: owner()?.name ?? "", race: open?.sheet.number, seen: open?.seq };
  }

  // That player's tokens which are not on the board yet: on their way, or waiting to be sent again.
  function onTheWay() {
    const [open, { player, race }] = [openSheet(table), whose()];
    if (!open) return [];
    const unsaved = table.outbox.items().flatMap(({ body, final }) => (body.type === "place" && !final ? body : []));
    return [...saved.filter(({ seq }) => seq > open.seq).map(({ sent }) => sent), ...unsaved].filter(
      (sent) =>
        sent.player === player && sent.race === race && !lyingAt(sent.bet, sent.square).some((t) => same(t, sent)),
    );
  }

  /** @param {string} bet @param {number} [square] */
  function lyingAt(bet, square) {
    const [tokens, { player }] = [openSheet(table)?.sheet.tokens ?? [], whose()];
    return tokens.filter((token) => token.player === player && token.bet === bet && token.square === square);
  }

  function inHand() {
    const [sheet, own] = [openSheet(table)?.sheet, owner()];
    if (!sheet || !own) return [];
    const index = table.state.players.indexOf(own);
    /** @type {InHand[]} */
    const rack = [
      ...(sheet.racks[index] ?? []).map((value) => ({ value })),
      ...(sheet.extras[index] ?? []).map((card) => ({ value: card.value, card: card.id, name: vipName(card) })),
    ];
    for (const sent of onTheWay().filter(({ extra }) => !extra)) {
      const at = rack.findIndex((token) => same(token, sent));
      if (at >= 0) rack.splice(at, 1);
    }
    // A player taps from the lowest token to the highest, wherever it came from.
    return rack.sort((one, other) => one.value - other.value);
  }

  const nextToken = () => inHand().find((token) => same(token, chosen.token)) ?? inHand().at(0);

  /** @param {typeof chosen} choice */
  function choose(choice) {
    chosen = choice;
    redraw();
  }

  // A double tap would choose, and then let go again.
  function chooseOther() {
    if (chosen.token) value.valueAsNumber = chosen.token.value;
    markActed({ sent: false });
    choose({ other: !chosen.other });
  }

  // A token that was picked up is not the next player's.
  /** @type {(player: string, race?: number) => void} */
  const atEachBoard = whenChanged(() => (chosen = {}));

  /** Leaves the board once that entry is saved, if it was the last. @param {Promise<boolean>} answer */
  async function finishAfter(answer) {
    const { player, race = 0 } = whose();
    const isSaved = await answer;
    const isLast = !inHand().length && !table.state.set_ups[race - 1].waiting.includes(player);
    if (isSaved && isLast && player === whose().player && !owner()?.house) bettor.finish();
  }

  async function sayAllEntered() {
    const sent = whose();
    const isWaitedFor = openSheet(table)?.sheet.waiting.includes(sent.player);
    if (isWaitedFor && !(await table.send({ type: "done", ...sent }))) return;
    if (sent.player === whose().player) bettor.finish();
  }

  const tokens = liveContent(
    html("div", { class: "in-hand" }),
    () => [chosen.other ? [] : inHand(), owner()?.house ? chosen.token : nextToken(), owner()?.colour],
    ([rack, next, colour]) =>
      rack.map((token, index) =>
        button(token.value, () => choose({ token }), {
          class: token.name ? "token vip" : "token",
          "data-player": colour,
          "aria-label": token.name && `${token.value}, ${token.name}`,
          "aria-pressed": String(index === rack.findIndex((one) => same(one, next))),
        }),
      ),
  );

  const ownSideBets = () => openSheet(table)?.sheet.side_bets.filter(({ player }) => player === owner()?.name) ?? [];
  const sideBets = liveContent(
    html("div", { class: "stack side-bets" }),
    () => ownSideBets().map(({ player, card, terms }) => ({ player, card, name: vipName(terms) })),
    (bets) =>
      bets.map(({ card, name }) => {
        const control = horseSelect(
          table.state,
          _("Which horse?"),
          () => ownSideBets().find((bet) => bet.card === card)?.horse,
          (horse) => finishAfter(table.send({ type: "side-bet", card, horse, ...whose() })),
        );
        return field(name, control);
      }),
  );

  const hint = liveContent(
    html("p", { class: "whose" }),
    () => [whose().player, whose().race ?? 0, inHand().length > 0 || owner()?.house],
    ([name, race, hasMore]) => [
      html("b", {}, name === table.seat ? raceName(race) : html("bdi", {}, name)),
      name !== table.seat && race !== table.state.race.number && ` · ${raceName(race)}`,
      ` · ${hasMore ? _("Tap each token's square") : _("Tap a token to lift it")}`,
    ],
  );
  const value = html("input", { type: "number", name: "value", min: 1, max: 99, value: 2, required: true });
  value.setAttribute("aria-label", _("Token value"));
  const other = button(_("Other"), chooseOther, { "aria-label": _("Other: any token, on any square") });
  const back = button("‹", bettor.leave, { class: "round", "aria-label": _("Back") });
  const done = button(_("All entered"), sayAllEntered, { class: "all-entered" });
  const hand = html("div", { class: table.isHost ? "hand with-other" : "hand" }, tokens, value, table.isHost && other);
  const element = live(html("div", { class: "rack" }, hint, back, hand, done), () => {
    const own = owner();
    atEachBoard(whose().player, whose().race);
    element.hidden = !own;
    hint.dataset.player = own?.colour ?? "";
    value.hidden = !own?.house && !chosen.other;
    other.setAttribute("aria-pressed", String(Boolean(chosen.other)));
    done.classList.toggle("primary", !inHand().length);
    sideBets.classList.toggle("all-that-is-left", !inHand().length);
  });

  /** @param {string} bet @param {number} value */
  const tokenName = (bet, value) =>
    _("the {value} of {name} on {bet}", { value, name: whose().player, bet: betName(bet) });

  /** @param {string} bet @param {number} square @param {InHand} token @param {boolean} [extra] */
  async function place(bet, square, { value, card }, extra) {
    /** @type {ReadySetBet.Sent.Place} */
    const sent = { type: "place", ...whose(), bet, square, value, card, extra };
    const answer = table.send(sent, { words: tokenName(bet, value) });
    choose({});
    if (!extra) finishAfter(answer);
    if (!(await answer)) return;
    saved = [...saved.filter(({ seq }) => seq > (openSheet(table)?.seq ?? Infinity)), { sent, seq: table.state.seq }];
    redraw();
  }

  // Another phone may have put it there an instant ago, so a tap alone never lifts a token.
  /** @param {ReadySetBet.Token} token */
  async function lift({ player: name, bet, square, value }) {
    const [where, words] = [whose(), _("lifting the token of {name} from {bet}", { name, bet: betName(bet) })];
    if (await ask(_("Lift {token}?", { token: tokenName(bet, value) }), _("Lift it")))
      table.send({ type: "lift", bet, square, ...where }, { words });
  }

  /** @param {string} bet @param {number} square */
  function tap(bet, square) {
    const own = owner();
    if (!own) return;
    // A token that was picked up first is meant to go down, also beside its owner's other one.
    if (!chosen.other && !chosen.token) {
      const unsaved = onTheWay().find((sent) => sent.bet === bet && sent.square === square);
      // Tapping the square of one that was lost sends it again.
      const lost = table.outbox.items().some(({ body, failed }) => failed && body === unsaved);
      if (unsaved) return lost && place(bet, square, unsaved, unsaved.extra);
      const lying = lyingAt(bet, square).at(-1);
      if (lying) return lift(lying);
    }
    const typed = chosen.other || (own.house && !chosen.token);
    if (typed && !value.reportValidity()) return;
    const token = typed ? { value: value.valueAsNumber } : nextToken();
    if (token) return place(bet, square, token, chosen.other);
    return notify(_("{name} has no tokens left. Tap one to lift it.", { name: own.name }));
  }

  return { element, sideBets, tap };
}
