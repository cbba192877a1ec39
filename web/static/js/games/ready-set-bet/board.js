// The betting board in its printed arrangement, with the squares that pay lit.

import { button, html, show, whenChanged } from "../../dom.js";
import { _ } from "../../words.js";
import { betName, exoticNames, isExotic, isProp, kindNames, outcomeNames, propFace, specialNames } from "./bets.js";
import { cloth } from "./horses.js";

// Squares are made once and only ever filled in: other phones' tokens must not pull one from under a finger.
function createSquare(state, bet, index, { times, penalty }, onTap) {
  const printed = `${times}×${penalty ? ` −${penalty}` : ""}`;
  const title = isProp(bet) ? propFace(state, bet) : (specialNames()[bet] ?? exoticNames()[bet]);
  const [description, tokens, note] = [
    html("span", { class: "unseen" }),
    html("span", { class: "tokens" }),
    html("small"),
  ];
  const pays = html("span", { class: "pays" }, `${times}×`, penalty > 0 && html("i", {}, `−${penalty}`));
  const face = html(
    "span",
    { class: "face", "aria-hidden": "true" },
    title && html("span", { class: "title" }, title),
    pays,
    note,
    tokens,
  );
  const look = { class: title ? "square card" : "square", "data-bet": bet, "data-square": index };
  const element = onTap
    ? button([description, face], () => onTap(bet, index), look)
    : html("div", look, description, face);

  const fill = whenChanged((outcome, remark, lying, closed) => {
    element.dataset.outcome = outcome ?? "";
    element.classList.toggle("closed", closed);
    note.textContent = remark;
    const chip = ({ colour, value, player, marked }) =>
      html("b", { "data-player": colour }, value, html("sup", {}, [...player][0], marked && "★"));
    show(tokens, lying.map(chip));
    const whose = lying.map(
      ({ player, value, marked }) => `${player} ${value}${marked ? ` (${_("allowed by the host")})` : ""}`,
    );
    description.textContent = [betName(bet), printed, outcomeNames()[outcome], remark, ...whose]
      .filter(Boolean)
      .join(", ");
  });

  function update({ players, set_ups: setUps }, sheet) {
    const lying = sheet.tokens
      .filter((token) => token.bet === bet && token.square === index)
      .map(({ player, value, overruled, late }) => ({
        player,
        value,
        marked: overruled || late,
        colour: players.find(({ name }) => name === player)?.colour,
      }));
    const ruled = sheet.overruled.includes(bet) ? _("overruled") : sheet.tied.includes(bet) ? _("tie") : "";
    const outcome = sheet.outcomes?.[bet];
    const bettors = players.filter(({ name, house }) => !house && setUps[sheet.number - 1].players.includes(name));
    fill(
      outcome,
      ruled || (outcome === "void" ? outcomeNames().void : ""),
      lying,
      !title && index === 0 && bettors.length === 2,
    );
  }

  return { bet, element, update };
}

export function createBoard(state, printed, onTap) {
  const squares = Object.entries(printed).flatMap(([bet, pays]) =>
    pays.map((pay, index) => createSquare(state, bet, index, pay, onTap)),
  );
  const of = (bets) =>
    bets.flatMap((bet) => squares.filter((square) => square.bet === bet).map(({ element }) => element));
  const kinds = Object.keys(kindNames());
  const [props, exotics, others] = [0, 1, 2].map(() => html("div", { class: "cards" }));
  const rest = html("details", {}, html("summary", {}, _("The other cards")), others);
  const grid = html(
    "div",
    { class: "grid" },
    kinds.map((kind) => html("b", { class: `heading ${kind}` }, kindNames()[kind])),
    html("span"),
    state.horses.map(({ name }) => [of(kinds.map((kind) => `${kind}:${name}`)), cloth(state, name)]),
  );
  const element = html(
    "div",
    { class: "board" },
    props,
    html("div", { class: "specials" }, of(Object.keys(specialNames()))),
    grid,
    exotics,
    rest,
  );

  // A card with a token on it stays in sight, so that the token can be lifted.
  const arrange = whenChanged((dealt, staked, rules) => {
    const inUse = (bet) => (isProp(bet) && rules.props) || (isExotic(bet) && rules.exotics);
    const used = Object.keys(printed).filter((bet) => inUse(bet) || staked.includes(bet));
    const picked = used.filter((bet) => dealt.includes(bet) || staked.includes(bet));
    const shownExotics = (dealt.some(isExotic) ? picked : used).filter(isExotic);
    const shownProps = dealt.some(isProp) ? picked.filter(isProp) : [];
    show(props, of(shownProps));
    show(exotics, of(shownExotics));
    show(others, of(used.filter((bet) => !shownProps.includes(bet) && !shownExotics.includes(bet))));
    rest.hidden = !others.children.length;
    rest.open = !shownProps.length;
  });

  function update(state, sheet) {
    const { rules } = state.set_ups[sheet.number - 1];
    const aside = (bet) =>
      (isProp(bet) && (!rules.props || sheet.cards.some(isProp))) ||
      (isExotic(bet) && (!rules.exotics || sheet.cards.some(isExotic)));
    const staked = sheet.tokens.map(({ bet }) => bet).filter((bet) => aside(bet) && !sheet.cards.includes(bet));
    arrange(sheet.cards, staked, rules);
    for (const square of squares) square.update(state, sheet);
  }

  return { element, update };
}
