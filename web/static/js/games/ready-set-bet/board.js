// The betting board in its printed arrangement, with the squares that pay lit.

/** @import { Squares, Table } from "./types.js" */
import { button, html } from "../../dom.js";
import { classWhileHolding, live, liveContent, liveText } from "../../redraw.js";
import { _ } from "../../words.js";
import { betName, exoticNames, isExotic, isProp, kindNames, outcomeNames, propFace, specialNames } from "./bets.js";
import { slotOf } from "./dealt-cards.js";
import { cloth } from "./horses.js";
import { openSheet } from "./open-sheet.js";

/** @typedef {(bet: string, square: number) => void} OnTap */

// Squares are made once and only ever filled in: other phones' tokens must not pull one from under a finger.
/** @param {Table} table @param {string} bet @param {number} index @param {ReadySetBet.Square} pay @param {OnTap} [onTap] */
function createSquare(table, bet, index, { times, penalty }, onTap) {
  const printed = `${times}×${penalty ? ` −${penalty}` : ""}`;
  const title = isProp(bet) ? propFace(table.state, bet) : (specialNames()[bet] ?? exoticNames()[bet]);

  function read() {
    const sheet = openSheet(table)?.sheet;
    if (!sheet) return;
    const lying = sheet.tokens
      .filter((token) => token.bet === bet && token.square === index)
      .map(({ player, value, overruled, late }) => ({
        player,
        value,
        marked: overruled || late,
        colour: table.state.players.find(({ name }) => name === player)?.colour,
      }));
    const outcome = sheet.outcomes?.[bet] ?? "";
    const ruled = sheet.overruled.includes(bet) ? _("overruled") : sheet.tied.includes(bet) ? _("tie") : "";
    return { outcome, lying, remark: ruled || (outcome === "void" ? outcomeNames().void : "") };
  }

  const description = liveContent(html("span", { class: "unseen" }), read, ({ outcome, remark, lying }) => {
    const whose = lying.map(
      ({ player, value, marked }) => `${player} ${value}${marked ? ` (${_("allowed by the host")})` : ""}`,
    );
    return [betName(bet), printed, outcomeNames()[outcome], remark, ...whose].filter(Boolean).join(", ");
  });
  const note = liveContent(html("small"), read, ({ remark }) => remark);
  const tokens = liveContent(html("span", { class: "tokens" }), read, ({ lying }) =>
    lying.map(({ colour, value, player, marked }) =>
      html("b", { "data-player": colour }, value, html("sup", {}, [...player][0], marked && "★")),
    ),
  );
  const pays = html("span", { class: "pays" }, `${times}×`, penalty > 0 && html("i", {}, `−${penalty}`));
  const slot =
    title && liveText(html("i", { class: "slot" }), () => slotOf(table.state, openSheet(table)?.sheet.number, bet));
  const face = html(
    "span",
    { class: "face", "aria-hidden": "true" },
    slot,
    title && html("span", { class: "title" }, title),
    pays,
    note,
    tokens,
  );
  classWhileHolding(face, { staked: ".tokens b" });
  const look = { class: title ? "square card" : "square", "data-bet": bet, "data-square": index };
  const element = onTap
    ? button([description, face], () => onTap(bet, index), look)
    : html("div", look, description, face);

  return live(element, () => {
    const sheet = openSheet(table)?.sheet;
    if (!sheet) return;
    const { players, set_ups: setUps } = table.state;
    const bettors = players.filter(({ name, house }) => !house && setUps[sheet.number - 1].players.includes(name));
    element.dataset.outcome = sheet.outcomes?.[bet] ?? "";
    element.classList.toggle("closed", !title && index === 0 && bettors.length === 2);
  });
}

// Which cards lie above the board, which below it, and which are folded away.
// A card with a token on it stays in sight, so that the token can be lifted.
/** @param {string[]} bets @param {ReadySetBet.Sheet} sheet @param {ReadySetBet.SetUp} setUp */
function arrange(bets, { cards: dealt, tokens }, { rules, companion_deals: companionDeals }) {
  /** @param {(bet: string) => boolean} isKind @param {boolean} inUse */
  function ofKind(isKind, inUse) {
    const all = bets.filter(isKind);
    const staked = all.filter((bet) => tokens.some((token) => token.bet === bet));
    const lying = [...new Set([...dealt.filter(isKind), ...staked])];
    return { used: inUse && !companionDeals ? all : lying, picked: dealt.some(isKind) ? lying : undefined };
  }
  const [prop, exotic] = [ofKind(isProp, rules.props), ofKind(isExotic, rules.exotics)];
  const [props, exotics] = [prop.picked ?? [], exotic.picked ?? exotic.used];
  const others = [...prop.used, ...exotic.used].filter((bet) => !props.includes(bet) && !exotics.includes(bet));
  return { props, exotics, others };
}

/** @param {Table} table @param {Squares} printed @param {OnTap} [onTap] */
export function createBoard(table, printed, onTap) {
  const squares = Object.fromEntries(
    Object.entries(printed).map(([bet, pays]) => [
      bet,
      pays.map((pay, index) => createSquare(table, bet, index, pay, onTap)),
    ]),
  );
  /** @param {readonly string[]} bets */
  const of = (bets) => bets.map((bet) => squares[bet]);
  const kinds = Object.keys(kindNames());
  const grid = html(
    "div",
    { class: "grid" },
    kinds.map((kind) => html("b", { class: `heading ${kind}` }, kindNames()[kind])),
    html("span"),
    table.state.horses.map(({ name }) => [of(kinds.map((kind) => `${kind}:${name}`)), cloth(table.state, name)]),
  );

  function places() {
    const sheet = openSheet(table)?.sheet;
    return sheet && arrange(Object.keys(printed), sheet, table.state.set_ups[sheet.number - 1]);
  }
  const props = liveContent(html("div", { class: "cards" }), () => places()?.props, of);
  const exotics = liveContent(html("div", { class: "cards exotics" }), () => places()?.exotics, of);
  const rest = html("details");
  liveContent(rest, places, ({ props, others }) => {
    [rest.hidden, rest.open] = [!others.length, !props.length];
    return [html("summary", {}, _("The other cards")), html("div", { class: "cards" }, of(others))];
  });
  const specials = html("div", { class: "specials" }, of(Object.keys(specialNames())));
  return html("div", { class: "board" }, props, specials, grid, exotics, rest);
}
