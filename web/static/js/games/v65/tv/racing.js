// A race on the TV: its card, the sulkies on the oval with the running order, and the finish.

/** @import { Child } from "../../../types.js" */
/** @import { CreateRunner } from "../oval.js" */
/** @import { State } from "../types.js" */
import { html } from "../../../dom.js";
import { light } from "../../../lights.js";
import { amount, colourNames, dot } from "../../../money.js";
import { fitting, refilled } from "../../../tv/fitting.js";
import { confetti } from "../../../tv/podium.js";
import { _ } from "../../../words.js";
import { arithmetic, extras } from "../callout.js";
import { ownerOf } from "../drivers.js";
import { trotterNamed } from "../horses.js";
import { withoutEntry } from "../line-up.js";
import { createOval } from "../oval.js";
import { ladder, madeUp, named, who } from "./parts.js";
import { sulky } from "./sulky.js";

// So small a field is drawn larger, to fill the card.
const FEW = 4;

/** @param {State} state @param {string} name */
const laneOf = ({ race }, name) => race.trotters.findIndex((trotter) => trotter.name === name);

// Its last three places.
/** @param {State} state @param {V65.Runner} horse */
const record = ({ results }, { number }) =>
  results
    .flatMap(({ order, out }) => {
      const place = order.findIndex((horse) => horse.number === number) + 1;
      return place || (out.some((horse) => horse.number === number) ? "×" : []);
    })
    .slice(-3)
    .join(" ");

// Beside the field. With no money there is only the length, which goes in the heading.
/** @param {State} state */
function terms({ race, bank }) {
  /** @param {string} label @param {Child} figure */
  const fact = (label, figure) => html("li", {}, fitting("span", "", label), fitting("b", "", figure));
  return (
    bank?.programme &&
    html(
      "ul",
      { class: "terms" },
      race.length && fact(_("Length in fields"), race.length),
      fact(_("Entry fee"), amount(bank.programme.fee)),
      bank.programme.prizes.map((prize, index) => fact(_("Prize {place}", { place: index + 1 }), amount(prize))),
    )
  );
}

/** @param {State} state */
const length = ({ race, bank }) => !bank?.programme && race.length && `${_("Length in fields")}: ${race.length}`;

/** @param {State} state */
export function raceCardScreen(state) {
  /** @param {V65.Runner} horse @param {number} lane */
  const row = (horse, lane) =>
    html(
      "li",
      {},
      html("b", { class: "place" }, lane + 1),
      light(state, horse.name),
      sulky(horse.colour, lane, { still: true }),
      who(horse.name, horse.owner),
      fitting("span", "record", record(state, horse)),
      state.mode === "game" ? ladder(horse) : html("span", { class: "ladder" }, html("b", {}, horse.form)),
    );
  return {
    name: "race-card",
    title: _("The race card"),
    note: withoutEntry(state) || madeUp(state) || length(state) || "",
    seconds: 25,
    draw: () =>
      html(
        "div",
        { class: "card" },
        html("ol", { class: state.field.length > FEW ? "rows" : "rows few" }, state.field.map(row)),
        terms(state),
      ),
  };
}

/** @type {CreateRunner} */
function createSulky(colour, lane) {
  const element = html("div", {}, sulky(colour, lane));
  /** @param {number} x @param {number} y */
  function place(x, y) {
    Object.assign(element.style, { left: `${100 * x}%`, top: `${100 * y}%`, zIndex: Math.round(100 * y) });
    element.dataset.heading = y < 0.5 ? "left" : "right";
  }
  return { element, place };
}

/** @param {State} state */
function runningOrder(state) {
  const { running, order, turn, status } = state.race;
  return running.map((name, index) => {
    const trotter = trotterNamed(state, name);
    const figure = trotter.out ? _("out") : order.includes(name) ? "⚑" : trotter.progress;
    return html(
      "li",
      { class: name === turn && status === "running" ? "turn" : trotter.out && "out" },
      html("b", { class: "place", "data-rank": order.includes(name) && index + 1 }, trotter.out ? "–" : index + 1),
      light(state, name),
      named(trotter),
      fitting("b", "figure", trotter.misses > 0 && "❚❚ ", figure),
    );
  });
}

// What the table must do now.
/** @param {State} state */
function due(state) {
  const { arriving, cards_due: cards, log, turn, status } = state.race;
  if (status !== "running") return null;
  /** @param {string} name @param {string} words */
  const about = (name, words) => [dot(trotterNamed(state, name).colour), fitting("span", "", words)];
  /** @param {string} name */
  const pawn = (name) => ({ pawn: colourNames()[trotterNamed(state, name).colour] });
  if (arriving.length) return about(arriving[0], _("Is {pawn} over the line?", pawn(arriving[0])));
  if (cards.includes(log.length) && turn) return about(turn, _("Trot card, then {pawn}.", pawn(turn)));
  return turn && about(turn, _("{pawn} to throw.", pawn(turn)));
}

/** @param {State} state */
function lastMove(state) {
  const { move } = state.race;
  return (
    move?.trot && [
      html("b", { class: "total", "data-player": trotterNamed(state, move.horse).colour }, move.total),
      fitting("p", "sum", [arithmetic(move), extras(move)].filter(Boolean).join(" · ")),
    ]
  );
}

export function createCourse() {
  const sulkies = html("div", { class: "sulkies" });
  const oval = createOval(createSulky, sulkies);
  const [move, next] = [html("div", { class: "last-move" }), html("div", { class: "due" })];
  const order = html("ol", { class: "rows running-order" });
  const element = html("div", { class: "course" }, move, next, oval.element, order);
  const [showMove, showDue, showOrder] = [move, next, order].map(refilled);

  /** @param {State} state */
  function draw(state) {
    oval.draw(state);
    sulkies.classList.toggle("galloping", state.race.status === "running" && state.race.rolls > 0);
    showMove(lastMove(state));
    showDue(due(state));
    showOrder(runningOrder(state));
    return element;
  }

  return { draw };
}

// Nobody knows where the horses are, so they trot abreast in their lanes until each is given its place.
/** @param {State} state */
export function onTheBoardScreen(state) {
  /** @param {V65.Trotter} trotter @param {number} lane */
  function row({ name, colour, out }, lane) {
    const place = state.race.order.indexOf(name) + 1;
    return html(
      "li",
      { class: out ? "out" : !place && "galloping" },
      html("b", { class: "place" }, lane + 1),
      sulky(colour, lane, { still: out || place > 0 }),
      who(name, ownerOf(state, name)),
      (out || place > 0) &&
        html("b", { class: "verdict", "data-rank": place }, out ? _("out") : _("no. {place}", { place })),
    );
  }
  return {
    name: "on-the-board",
    title: _("We race on the board"),
    draw: () => html("ol", { class: "rows abreast" }, state.race.trotters.map(row)),
  };
}

/** @param {State} state */
export const finishScreen = (state) => ({
  name: "finish",
  seconds: 8,
  draw() {
    const [winner] = state.race.order;
    /** @param {string} name @param {number} index */
    const row = (name, index) => {
      const trotter = trotterNamed(state, name);
      return html(
        "li",
        {},
        html("b", { class: "place", "data-rank": !trotter.out && index + 1 }, trotter.out ? "–" : index + 1),
        dot(trotter.colour),
        who(name, ownerOf(state, name)),
      );
    };
    return html(
      "div",
      { class: "result celebration" },
      confetti(),
      html(
        "div",
        { class: "victor galloping" },
        winner && sulky(trotterNamed(state, winner).colour, laneOf(state, winner)),
      ),
      fitting("h2", "", winner ? _("{horse} wins!", { horse: winner }) : _("The race is finished.")),
      html("ol", { class: "rows" }, state.race.running.map(row)),
    );
  },
});
