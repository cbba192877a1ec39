// Ready Set Bet in a minute, as this table plays it, and which of its rules are less than sure.

/** @import { Table } from "./types.js" */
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
import { openTableRules } from "./table-rules.js";

const [BLUE, ORANGE, RED] = ["#62a8ff", "#ffa13d", "#ff6262"];

const PICTURES = {
  roll: () => [die(8, 0, 5), die(34, 0, 3), tile(0, 36, 64, 4, TURF), disc(32, 38, 10, RED, 8)],
  bonus: () => [disc(12, 13, 11, BLUE, 4), disc(12, 36, 11, BLUE, 4), label(45, 24, "+3", GOLD, 24)],
  bet: () => [
    [0, 22, 44].flatMap((x) => [tile(x, 3, 20, 20, TURF), tile(x, 25, 20, 20, TURF)]),
    [disc(54, 13, 8, GOLD, 5), disc(10, 35, 8, CREAM, 2), disc(32, 35, 8, GOLD, 3)],
  ],
  line: () => [
    tile(26, 0, 3, 48, RED),
    [disc(55, 7, 6, ORANGE), disc(12, 18, 6, BLUE), disc(46, 29, 6, BLUE), disc(37, 41, 6, RED)],
  ],
  pay: () => [
    disc(16, 13, 11, GOLD, 5),
    tile(32, 2, 28, 22, TURF),
    label(46, 13, "4x"),
    label(32, 37, "$20", GOLD, 18),
  ],
  cards: () => [tile(6, 2, 28, 38, TURF), tile(26, 8, 30, 38, CREAM), label(41, 27, "★", INK, 20)],
};

const openSources = () =>
  openDialog(
    _("Sources and readings"),
    html("p", {}, _("Your rulebook is the authority. The host can overrule any outcome by tapping its square.")),
    html("h3", {}, _("From one source only")),
    bullets(
      _("7 is fifth or worse when four horses are strictly ahead of it."),
      _("What each prop card pays, apart from the five in the rulebook."),
      _("An exotic finish takes three tokens, one for each player."),
      _("Snake Eyes & Boxcars gains $1 on each 1-1 and 6-6."),
      _("A tie for most money is shared."),
    ),
    html("h3", {}, _("Our own reading")),
    bullets(_("A prop whose horse only ties loses."), _("For Photo Finish, tied horses count one each.")),
  );

/** @param {Table} table */
export function openRules(table) {
  const { rules } = table.state;
  const cards = [
    rules.props && _("Props bet that one horse beats others."),
    rules.exotics && _("Exotic finishes bet on how the race ends."),
    rules.vip && _("Between races, draw two VIP cards and keep one."),
  ];
  /** @type {import("../../lesson.js").Point[]} */
  const points = [
    [
      PICTURES.roll(),
      _("Two dice, nine horses."),
      _("Each roll moves the horse with that total one space, until one has gone 15."),
    ],
    [
      PICTURES.bonus(),
      _("Twice running is a leap:"),
      _("3 extra spaces for a blue horse, 2 for orange, 1 for red and none for 7."),
    ],
    [
      PICTURES.bet(),
      _("Bet while they run."),
      _("There are no turns: grab a free square, and your token stays. Win is first, Place top two, Show top three."),
    ],
    [PICTURES.line(), _("Be quick."), _("Betting stops when the third horse is over the red line.")],
    [
      PICTURES.pay(),
      _("The richest after four races wins."),
      _("A good bet pays token times square. A bad one costs the square's minus, but you never go below $0."),
    ],
  ];
  if (cards.some(Boolean)) points.push([PICTURES.cards(), _("The cards."), ...cards]);
  const money = rules.paper_money
    ? _("You settle your own bets, with paper money.")
    : table.photos.can_read
      ? _("After each race, leave the tokens: one photo of the board does the sums.")
      : _("Enter your tokens on your phone, and it does the sums.");
  openLesson(
    [...points, atThisTable(whoRolls(table.state), money)],
    button(_("Sources and readings"), openSources),
    table.isHost && button(_("This table's rules"), () => openTableRules(table)),
  );
}
