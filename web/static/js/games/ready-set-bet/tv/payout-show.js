// The payout as a show: one player at a time takes the stage, and climbs onto a ladder from the worst result up.

/** @import { Screen } from "../../../types.js" */
/** @import { Show } from "../../../tv/unveiling.js" */
/** @import { State } from "../types.js" */
import { html } from "../../../dom.js";
import { dot } from "../../../money.js";
import { fitting } from "../../../tv/fitting.js";
import { confetti } from "../../../tv/podium.js";
import { _ } from "../../../words.js";
import { betName, dollars, gainOrLoss } from "../bets.js";

/** @param {State} state @param {string} player */
const colourOf = ({ players }, player) => players.find(({ name }) => name === player)?.colour;

/** @param {number} gain */
const trend = (gain) => (gain > 0 ? "gain up" : gain < 0 ? "gain down" : "gain");

/** @param {State} state @param {ReadySetBet.Payout} paid @param {boolean} isTop */
function stage(state, { player, gain, after, best }, isTop) {
  const colour = colourOf(state, player);
  return html(
    "div",
    { class: isTop ? "on-stage celebration" : "on-stage" },
    isTop && confetti(),
    fitting("h3", "", dot(colour), html("bdi", {}, player)),
    fitting("p", trend(gain), gainOrLoss(gain)),
    fitting(
      "p",
      "best",
      best?.bet && [
        html("b", { class: "token", "data-player": colour }, best.token),
        html("span", {}, `× ${best.times} · ${betName(best.bet)}`),
      ],
    ),
    fitting("p", "after", `${_("After the race")}: ${dollars(after)}`),
  );
}

/** @param {State} state @param {ReadySetBet.Payout} paid @param {boolean} isOnStage */
const rung = (state, { player, gain }, isOnStage) =>
  html(
    "li",
    { class: isOnStage && "new" },
    dot(colourOf(state, player)),
    fitting("bdi", "", player),
    fitting("b", trend(gain), gainOrLoss(gain)),
  );

/** @param {State} state @param {Show} show @returns {Screen} */
export const payoutScreen = (state, { count, isOver }) => ({
  name: "payout",
  title: _("The payout"),
  seconds: 3,
  held: !isOver,
  once: true,
  draw() {
    const { payout } = state.sheet;
    const latest = payout[count - 1];
    const rungs = payout.map((paid, index) =>
      index < count ? rung(state, paid, paid === latest) : html("li", { class: "veiled" }, "?"),
    );
    return html(
      "div",
      { class: "payout" },
      latest
        ? stage(state, latest, latest.gain > 0 && latest.gain === payout[payout.length - 1].gain)
        : html("div", { class: "on-stage" }, fitting("p", "question-mark", _("Who won the most?"))),
      html("ol", { class: "rungs" }, rungs.reverse()),
    );
  },
});
