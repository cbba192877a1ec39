// V65 in a minute, as this table plays it. Each step's rules, and our readings, are one tap further.

/** @import { Point } from "../../lesson.js" */
/** @import { State, Table } from "./types.js" */
import { openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import {
  atThisTable,
  bullets,
  CREAM,
  die,
  disc,
  GOLD,
  INK,
  label,
  openLesson,
  tile,
  TURF,
  whoRolls,
} from "../../lesson.js";
import { _ } from "../../words.js";
import { guide } from "./guide.js";

const PICTURES = {
  cup: () => [
    tile(2, 22, 19, 24, TURF),
    tile(23, 10, 19, 36, GOLD),
    tile(44, 30, 19, 16, TURF),
    label(32, 23, 1, INK, 16),
  ],
  form: () => [
    [0, 1, 2, 3, 4, 5].map((step) => tile(11 * step, 38 - 6 * step, 9, 9 + 6 * step, step > 3 ? TURF : GOLD)),
    label(14, 11, "3+", CREAM, 17),
  ],
  move: () => [
    [tile(2, 2, 22, 22, GOLD), label(13, 13, 3, INK, 16), label(45, 13, "+1", CREAM, 17)],
    [0, 1, 2, 3, 4].map((at) => tile(13 * at, 32, 11, 13, TURF)),
    [disc(5.5, 38.5, 2, CREAM), disc(57.5, 38.5, 6, "#ff6b6b")],
  ],
  card: () => [die(2, 0, 1), die(2, 26, 6), tile(32, 4, 30, 40, GOLD), label(47, 24, "?", INK, 24)],
  chips: () => [disc(17, 16, 14, "#6cb0ff", "?"), disc(44, 30, 17, GOLD, 500)],
  ticks: () =>
    [0, 1, 2, 3, 4, 5].map((at) => {
      const [x, y] = [22 * (at % 3), 3 + 22 * Math.floor(at / 3)];
      return [tile(x, y, 20, 20, at === 3 ? TURF : GOLD), at !== 3 && label(x + 10, y + 10, "✓", INK, 15)];
    }),
};

/** @param {State} state @returns {Point[]} */
const racing = ({ rules }) => [
  [
    PICTURES.move(),
    _("Throw both dice."),
    _("The trot die is your move. Form 3+ adds a field to a 3 or less, 4+ to a 4 or less, and so on."),
  ],
  [
    PICTURES.card(),
    _("A plain 1 or 6 draws a trot card."),
    _("Change lanes freely, but a horse in the way blocks you."),
    rules.equal_throws ? `${_("Equal throws: the furthest past the line wins")}.` : _("First over the line wins."),
  ],
];

/** @param {State} state @returns {Point[]} */
const withTheBank = (state) => [
  [
    PICTURES.cup(),
    _("The richest after six races wins."),
    _("Money comes from prizes and bets. Horses count for nothing at the end."),
  ],
  [
    PICTURES.form(),
    _("Buy, train, race twice."),
    _("Training lifts or lowers a horse's form. Then sell back, and bid again."),
  ],
  ...racing(state),
  [
    PICTURES.chips(),
    _("Bet before the start,"),
    _("face down, on anybody's horse."),
    state.rules.true_tote
      ? _("The winner's backers share all the stakes.")
      : _("The odds table says what the winner's backers get."),
  ],
  [PICTURES.ticks(), _("Each winner that you back is a tick."), _("Six ticks share 30,000, and five share 15,000.")],
];

/** @param {State} state @returns {Point[]} */
function withoutTheBank(state) {
  const forms = _(
    "The winner's form goes up a step, and the last horse's down. As a house rule, each horse beaten is a point.",
  );
  return state.mode === "series" ? [...racing(state), [PICTURES.cup(), _("Six races."), forms]] : racing(state);
}

/** @param {State} state */
export function openStepRules(state) {
  const [title, , ...rules] = guide(state);
  openDialog(title, bullets(...rules));
}

/** @type {State["step"][]} */
const COURSE = ["auction", "training", "line-up", "payout", "sell-back", "pools"];

/** @param {State} state */
const openSteps = (state) =>
  openDialog(
    _("Step by step"),
    COURSE.filter((step) => state.bank || step === "line-up").map((step) => {
      const [title, , ...rules] = guide(state, step);
      return [html("h3", {}, title), bullets(...rules)];
    }),
  );

const openSources = () =>
  openDialog(
    _("Sources and readings"),
    html("p", {}, _("Your rulebook is the authority. Prices, prizes and odds come from your own box.")),
    html("h3", {}, _("Our own reading")),
    bullets(
      _("A pawn's colour belongs to the entry, not the player."),
      _("In a field of fewer than four, each player may back one horse."),
      _("A horse plays at most one held card a turn."),
      _("Disqualified horses share the last place, win nothing, and lose their backers' stakes."),
      _("Interest is due on each loan held at a race's start, after race 6 too."),
      _("Both pools are paid. Players rank by cash less debt, and share a tie."),
    ),
  );

/** @param {Table} table */
export function openRules(table) {
  const { state } = table;
  const hasBank = state.mode === "game";
  const throws = state.rules.on_board ? _("The host taps the horses as they come home.") : whoRolls(state);
  const chips = hasBank && _("After the race, enter your chips on your phone.");
  openLesson(
    [
      ...(hasBank ? withTheBank(state) : withoutTheBank(state)),
      ...(throws || chips ? [atThisTable(throws, chips)] : []),
    ],
    button(_("Step by step"), () => openSteps(table.state)),
    button(_("Sources and readings"), openSources),
  );
}
