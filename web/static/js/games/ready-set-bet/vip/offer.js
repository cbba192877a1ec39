// Asks this phone's player for the VIP card that they have drawn, and the host for those that are late or have no phone.

/** @import { Table } from "../types.js" */
/** @import { Kind } from "./faces.js" */
import { button, html } from "../../../dom.js";
import { notFetched } from "../../../lost-modules.js";
import { live, liveContent } from "../../../redraw.js";
import { _ } from "../../../words.js";
import { cardFace, kindTiles, openDraws, picture, takenFor, whenItCounts } from "./faces.js";

/** @param {Table} table */
export const openVipCards = (table) => import("./hands.js").then((hands) => hands.openHands(table), notFetched);

// The newest draw that has not been entered, or else the newest that can still be changed.
/** @param {Table} table */
function ownDraw({ state, seat }) {
  const isHouse = state.players.some(({ name, house }) => name === seat && house);
  const draws = (isHouse ? [] : openDraws(state, seat)).map((race) => ({
    race,
    held: takenFor(state, seat, race).at(0),
  }));
  const draw = draws.filter(({ held }) => !held).pop() ?? draws.pop();
  const { number, status } = state.race;
  return (
    draw && {
      ...draw,
      isDue: status === "finished" ? draw.race > number : status === "waiting" && draw.race === number,
    }
  );
}

/** @param {Table} table @param {NonNullable<ReturnType<typeof ownDraw>>} draw */
function ownCard(table, { race, held, isDue }) {
  /** @param {Kind} [kind] */
  const pick = (kind) =>
    import("./picker.js").then((picker) => picker.openPicker(table, table.seat, race, kind), notFetched);
  const look = { class: "vip-card" };
  if (held)
    return button(
      [cardFace(held.card, whenItCounts(held, table.state)), html("u", {}, _("Change"))],
      () => pick(),
      look,
    );
  if (isDue) return [html("h3", {}, _("Your new VIP card: what does it give?")), kindTiles(pick)];
  const words = _("Enter the VIP card that you drew after race {number}", { number: race - 1 });
  return button([picture("other"), html("span", {}, words)], () => pick(), { class: "vip-card owed" });
}

// For a race or two. A host who lets it pass has said no.
/** @param {Table} table */
const latecomers = ({ state, isHost }) => [
  ...new Set(
    state.vip
      .filter(({ waits_through: waits }) => isHost && waits && waits + 1 >= state.race.number)
      .map(({ player }) => player),
  ),
];

// Those whose card is the host's to enter, from the draw until the start.
/** @param {Table} table */
function owedByTheHost({ state, view, seating }) {
  const race = state.race.number + Number(state.race.finished);
  if (view !== "host" || state.race.status === "running") return [];
  const hasNoPhone = (/** @type {string} */ name) => seating.players.some((one) => one.name === name && !one.phone);
  return state.players
    .flatMap(({ name, house }) => (house ? [] : name))
    .filter((name) => hasNoPhone(name) && openDraws(state, name).includes(race) && !takenFor(state, name, race).length);
}

/** @param {Table} table */
export function createVipOffer(table) {
  /** @param {string} label */
  const hostsKey = (label) => button(label, () => openVipCards(table), { class: "for-others" });
  const element = liveContent(
    html("section", { class: "vip-offer", "aria-label": _("VIP cards") }),
    () =>
      table.state.rerun
        ? null
        : { draw: ownDraw(table), late: latecomers(table).join(", "), owed: owedByTheHost(table).join(", ") },
    (facts) => [
      facts?.draw && ownCard(table, facts.draw),
      facts?.late
        ? hostsKey(_("Late VIP cards: {names}", { names: facts.late }))
        : facts?.owed && hostsKey(_("Enter VIP cards: {names}", { names: facts.owed })),
    ],
  );
  return live(element, () => (element.hidden = !element.childElementCount));
}
