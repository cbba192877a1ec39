// One lane of the course: its bonus, its horse on the space that it has reached, and the tokens that back it.

/** @import { State } from "../types.js" */
import { html } from "../../../dom.js";
import { light } from "../../../lights.js";
import { fitting, refilled } from "../../../tv/fitting.js";
import { _, percent } from "../../../words.js";
import { kindNames } from "../bets.js";
import { cloth } from "../horses.js";
import { calledName, portrait } from "./horses.js";
import { token } from "./payout.js";

// The name and the odds lie ahead of a horse until it gets this far, and then behind it.
const ROOM_BEHIND = 6;

/** For show, place and win, the tokens on a horse. @param {State} state @param {string} horse */
export const backing = ({ sheet }, horse) =>
  Object.keys(kindNames()).map((kind) =>
    sheet.tokens.filter(({ bet }) => bet === `${kind}:${horse}`).sort((one, other) => one.square - other.square),
  );

/** @param {State} first @param {ReadySetBet.Horse} horse */
export function createLane(first, { name, colour, bonus }) {
  const [label, reach] = [fitting("p", "label"), html("i", { class: "reach" }, html("b", {}, `+${bonus}`))];
  const [trail, backers] = [html("i", { class: "trail" }), html("div", { class: "backers" })];
  const [showLabel, showBackers] = [refilled(label), refilled(backers)];
  const runner = html("div", { class: "runner" }, portrait(first, name), cloth(first, name), light(first, name));
  const element = html(
    "div",
    { class: "lane", role: "img", "data-horse": name, "data-colour": colour },
    html("b", { class: "bonus-size" }, bonus > 0 && `+${bonus}`),
    html("div", { class: "going" }, trail, label, reach, runner),
    backers,
  );

  /** @param {State} state @param {ReadySetBet.OddsReport["odds"]} [chances] */
  function draw(state, chances) {
    const { race, track, latest } = state;
    const space = race.positions[name];
    const moved = latest.moments.find(({ kind, horse }) => kind === "move" && horse === name);
    element.dataset.space = String(space);
    // Not through a variable, which each of the horse's hundreds of shapes would inherit.
    runner.style.transform = `translateX(calc(${space} * var(--step)))`;
    trail.style.transform = `scaleX(${Math.max(0, space - 1) / track.finish})`;
    reach.style.setProperty("--from", String(space));
    reach.style.setProperty("--spaces", String(Math.min(1 + bonus, track.finish - space)));
    element.classList.toggle("galloping", space > 0);
    element.classList.toggle("moved", Boolean(moved));
    element.classList.toggle("bonus", Boolean(moved?.bonus));
    element.classList.toggle("bonus-due", race.bonus_due === name);
    label.classList.toggle("behind", space >= ROOM_BEHIND);
    showLabel(
      chances && html("b", { class: "odds" }, percent(chances[`win:${name}`])),
      html("bdi", { class: "called" }, calledName(state, name)),
    );
    showBackers(
      backing(state, name).map((tokens) =>
        fitting(
          "p",
          "tokens",
          tokens.map((one) => token(state, one)),
        ),
      ),
    );
    const where = _("Horse {horse} is on space {space}", { horse: name, space });
    element.setAttribute("aria-label", `${where} ${calledName(state, name)}`);
  }

  return { element, draw };
}
