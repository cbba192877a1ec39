// What the table is asked about a photo, each as a close-up with one-tap answers.

/** @import { Child } from "../../../types.js" */
/** @import { Scene } from "../types.js" */
/** @import { Spot } from "./picture.js" */
import { button, html } from "../../../dom.js";
import { pressedWhile, redraw } from "../../../redraw.js";
import { _ } from "../../../words.js";
import { betName, exoticNames, isProp, printedSquares, propFace } from "../bets.js";
import { around, boxOf, closeUp, colourOf, drawRing, frame, ringBox } from "./picture.js";

const VALUES = [1, 2, 3, 4, 5, 6, 7];

/** @returns {Record<NonNullable<ReadySetBet.Ring["doubt"]>, string>} */
const doubts = () => ({
  presence: _("Is this a token?"),
  stack: _("This may be a stack. Which token is this?"),
  under: _("Which token lies under it?"),
  square: _("Which square is this token on?"),
  extra: _("Whose is this extra token?"),
  unseated: _("Nobody plays this colour. Whose is it?"),
  "too-many": _("That would be one too many. Which token is this?"),
  colour: _("Whose token is this?"),
  value: _("What is this token's value?"),
  rules: _("The rules allow no such token here. Does it count?"),
});

/** @param {Child} picture @param {Child} words @param {Child[]} keys */
export const layout = (picture, words, ...keys) => [
  html("div", { class: "photo-view" }, picture),
  html("p", { class: "photo-words", role: "status" }, words),
  keys,
];

/** @param {Child[]} keys */
export const keyRow = (...keys) => html("div", { class: "photo-row" }, keys);

/** @param {Scene} scene @param {Spot} spot */
export function spotName({ table, review }, [bet, square]) {
  const [kind, number] = bet.split(":");
  const card = review.slots.find(({ slot }) => slot === bet)?.card;
  if (card) return betName(card);
  if (kind === "prop-slot") return _("Prop card {number}", { number });
  if (kind === "exotic-slot") return _("Exotic finish {number}", { number });
  const squares = printedSquares(table.report)?.[bet] ?? [];
  const { times, penalty } = squares[square] ?? {};
  return squares.length > 1 ? `${betName(bet)} · ${times}×${penalty ? ` −${penalty}` : ""}` : betName(bet);
}

/** @param {Scene} scene @param {{ player: string, value: number }} token @param {Child} [more] */
const tokenFace = ({ table }, { player, value }, more) => [
  html("b", { class: "disc", "data-player": colourOf(table.state, player) }, value),
  html("span", {}, html("bdi", {}, player), more && html("small", {}, more)),
];

/** @param {Scene} scene @param {string} id @param {Table.Said | null} token */
const say = ({ answer }, id, token) => answer(({ tokens }) => ({ tokens: { ...tokens, [id]: token } }));

/** @param {Scene} scene @param {ReadySetBet.Ring} ring */
export function tokenQuestion(scene, ring) {
  const { table, shown, turnTo } = scene;
  const spots = new Map(ring.choices.map(({ token }) => [`${token.bet} ${token.square}`, token]));
  const frames = [...spots.values()].map(({ bet, square }) => frame(boxOf(shown, [bet, square]), "possible"));
  const choices = ring.choices.map(({ token, marked }) => {
    const where = spots.size > 1 && spotName(scene, [token.bet, token.square]);
    const face = tokenFace(scene, token, [where, marked && ` ★ ${_("outside the rules")}`].filter(Boolean).join(""));
    return button(face, () => say(scene, ring.id, token), {
      class: "token-key",
      "data-spot": `${token.bet} ${token.square}`,
    });
  });
  return layout(
    closeUp(shown, ringBox(shown, ring), spots.size > 1 && frames, drawRing(table.state, shown, ring)),
    ring.doubt && doubts()[ring.doubt],
    html("div", { class: "either", "data-doubt": ring.doubt ?? "" }, choices),
    keyRow(
      scene.back,
      button(_("No token"), () => say(scene, ring.id, null)),
      button(_("Another token"), () => turnTo({ ring: ring.id, spot: ring.spot })),
    ),
  );
}

/** Any token, for a ring or for a square that has none. @param {Scene} scene @param {string} id @param {Spot} spot */
export function tokenForm(scene, id, spot) {
  const { table, shown, review, turnTo } = scene;
  const ring = review.rings.find((one) => one.id === id);
  const chosen = { player: ring?.token?.player ?? "", value: ring?.token?.value ?? 0 };
  const done = button(_("OK"), () => say(scene, id, { bet: spot[0], square: spot[1], ...chosen }), {
    class: "primary",
    disabled: !chosen.player,
  });
  /** @param {Partial<typeof chosen>} change */
  function choose(change) {
    Object.assign(chosen, change);
    done.disabled = !(chosen.player && chosen.value);
    redraw();
  }
  const players = review.tallies.map(({ name: player }) => {
    const face = [html("i", { class: "dot", "data-player": colourOf(table.state, player) }), html("bdi", {}, player)];
    return pressedWhile(
      button(face, () => choose({ player })),
      () => chosen.player === player,
    );
  });
  const held = table.state.vip_cards.flatMap((card) => (card.kind === "token" ? card.value : []));
  const values = [...new Set([...VALUES, ...held])].map((value) =>
    pressedWhile(
      button(value, () => choose({ value })),
      () => chosen.value === value,
    ),
  );
  const box = ring ? ringBox(shown, ring) : boxOf(shown, spot);
  const slot = review.slots.find((one) => one.slot === spot[0] && one.choices.length > 1);
  const isOwnCard = slot && !table.state.set_ups[shown.race - 1].companion_deals;
  return layout(
    closeUp(shown, box, frame(boxOf(shown, spot), "possible")),
    spotName(scene, spot),
    html("div", { class: "whose-keys" }, players),
    html("div", { class: "value-keys" }, values),
    keyRow(
      scene.back,
      button(_("No token"), () => say(scene, id, null)),
      isOwnCard && button(_("Another card"), () => turnTo({ slot: slot.slot })),
      done,
    ),
  );
}

/** @param {Scene} scene @param {ReadySetBet.Slot} slot */
export function cardQuestion({ table, shown, answer, back }, { slot, choices }) {
  /** @param {string | null} card */
  const name = (card) => answer(({ cards }) => ({ cards: { ...cards, [slot]: card } }));
  const box = boxOf(shown, [slot, 0]);
  const keys = choices.map((bet) =>
    button(isProp(bet) ? propFace(table.state, bet) : exoticNames()[bet], () => name(bet), {
      "aria-label": betName(bet),
    }),
  );
  const isWide = choices.some(isProp);
  const isDealt = table.state.set_ups[shown.race - 1].companion_deals || !keys.length;
  return layout(
    closeUp(shown, isWide ? [box[0], box[1] + 45, box[2], box[3] - 45] : [box[0], box[1] - 15, box[2], box[3] - 30]),
    isDealt ? _("No card is dealt to this slot. Which is the token on?") : _("Which card is this?"),
    html("div", { class: isWide ? "picker" : "either" }, keys),
    keyRow(
      back,
      button(_("No card: leave the token out"), () => name(null)),
    ),
  );
}

/** @param {Scene} scene */
export function unseenQuestion({ shown, review, answer, back, anotherPhoto }) {
  const boxes = review.unseen.map((spot) => boxOf(shown, spot));
  const covered = boxes.map((box) => frame(box, "covered"));
  return layout(
    closeUp(shown, around(boxes), covered),
    _("This part of the board is hidden. Do any tokens lie there?"),
    html(
      "div",
      { class: "either", "data-doubt": "unseen" },
      button(_("None lie there"), () => answer(() => ({ unseen: "empty" }))),
      anotherPhoto,
    ),
    keyRow(
      back,
      button(_("Enter those by hand"), () => answer(() => ({ unseen: "later" }))),
    ),
  );
}

/** @param {Scene} scene @param {ReadySetBet.Difference} difference @param {() => void} goOn */
export function differenceQuestion(scene, { id, entered, rings: ids, allowed, taken }, goOn) {
  const { table, shown, review } = scene;
  const rings = review.rings.filter((ring) => ids.includes(ring.id));
  /** @param {{ bet: string, square: number }} token @returns {Spot} */
  const spotOf = ({ bet, square }) => [review.slots.find(({ card }) => card === bet)?.slot ?? bet, square];
  /** @param {string} heading @param {{ player: string, value: number, bet: string, square: number }[]} tokens @param {boolean} photo */
  function side(heading, tokens, photo) {
    const rows = tokens.map((token) =>
      html("span", { class: "token-key" }, tokenFace(scene, token, spotName(scene, [token.bet, token.square]))),
    );
    const choose = () =>
      scene.answer(
        (answers) => ({ taken: [...answers.taken.filter((one) => one !== id), ...(photo ? [id] : [])] }),
        goOn,
      );
    return button([html("strong", {}, heading), rows.length ? rows : html("span", {}, _("No token"))], choose, {
      "aria-pressed": String(photo === taken),
      disabled: photo && !allowed,
    });
  }
  const boxes = entered.map((token) => boxOf(shown, spotOf(token)));
  const inPhoto = rings.flatMap(({ token }) => token ?? []);
  return layout(
    closeUp(
      shown,
      around([...boxes, ...rings.map((ring) => ringBox(shown, ring))]),
      boxes.map((box) => frame(box, "possible")),
      rings.map((ring) => drawRing(table.state, shown, ring)),
    ),
    allowed ? _("Which is right?") : _("Only the host can change what is entered here. They can check your photo."),
    html(
      "div",
      { class: "either sides" },
      side(_("As entered"), entered, false),
      side(_("As in the photo"), inPhoto, true),
    ),
    keyRow(scene.back),
  );
}
