// Each step's name, the key that leaves it, and its rules, for a table that last played a year ago.

/** @import { State } from "./types.js" */
import { amount } from "../../money.js";
import { _ } from "../../words.js";
import { bankOf } from "./horses.js";

/** @typedef {(state: State) => [title: string, onward: string, ...rules: (string | false | null)[]]} Guide */

/** @type {Guide} */
function auction(state) {
  const [{ race, rules }, bank] = [state, bankOf(state)];
  const { buy } = bank.limits;
  const opening = race.number + ((race.number + 1) % 2); // the race that follows this auction, or the next one
  /** @type {Record<number, string>} */
  const lots = { 1: _("Horses 1 to 12 are for sale."), 3: _("Horses 13 to 16 are for sale, with those sold back.") };
  return [
    _("Auction"),
    _("On to training"),
    race.number === 1 &&
      !rules.cashless &&
      _("Give each player {money}, a V65 card, pawns, chips and markers. Shuffle both decks.", {
        money: amount(bank.start),
      }),
    lots[opening] ?? _("Every horse without an owner is for sale, 17 to 20 too."),
    _("Bids open at the card's price and rise by 100 or more. The buyer pays the bank at once."),
    !rules.large_stables &&
      (race.number === 1
        ? _("Horses that each player buys: {limit}.", { limit: buy })
        : _("Most horses that each may buy: {limit}.", { limit: buy })),
  ];
}

/** @type {Guide} */
const training = () => [
  _("Training"),
  _("On to the line-up"),
  _("Return all held training cards. A new horse starts on its lowest form; the others keep theirs."),
  _("The highest throw begins. In turn, throw the plain die once for each of your horses, lowest number first."),
  _("Press the money and form that a field or card gives. Or tap a horse, and enter only how it ended."),
  _("Keep Udbrydning and Pådrivning cards secret, under the horse that drew them."),
];

/** @param {V65.Rules} rules */
const turn = (rules) => [
  _(
    "A turn: throw both dice and move. Then play one held card, if you like: Udbrydning gives 2 fields, or passes a blocker.",
  ),
  _("On a plain 1 or 6, draw a trot card, unless you are over the line."),
  rules.equal_throws && _("Equal throws: the furthest past the line wins"),
];

/** @param {State["mode"]} mode */
const series = (mode) =>
  mode === "series" &&
  _("The winner's form goes up a step, and the last horse's down. As a house rule, each horse beaten is a point.");

/** @type {Guide} */
const race = (state) => [
  _("The race is finished."),
  state.mode === "race" ? _("Race again") : state.race.number !== state.race.of ? _("Next race") : _("End the game"),
  ...turn(state.rules),
  series(state.mode),
];

/** @type {Guide} */
const lineUp = ({ bank, rules, mode }) => [
  _("Line-up"),
  _("Start the race"),
  bank &&
    _("Entries for each player: {limit}. No horse runs both races between two auctions.", {
      limit: bank.limits.entries,
    }),
  _("The lowest form starts innermost. Equal forms throw the plain die, lowest inside."),
  bank &&
    bank.entered.length > 0 &&
    _("Bet on the winner, with chips face down. Horses that each may back: {limit}.", { limit: bank.limits.backed }),
  ...turn(rules),
  series(mode),
];

/** @param {V65.Rules} rules */
const paid = (rules) => (rules.cashless ? _("Book it and go on") : _("Paid: go on"));

/** @type {Guide} */
const payout = ({ rules }) => [
  _("Bets and prizes"),
  paid(rules),
  _("Turn the chips over and enter them. Every stake is paid to the bank."),
  _("Players use their own phones, or the host picks a chip and taps each square where one lies."),
  _("Read the odds table, and enter the odds or each backer's winnings. Any chip on the winner earns a V65 tick."),
  _("Odds are remembered for the same totals, so each is looked up only once."),
  _("Interest is due on each loan. Shuffle the trot cards."),
];

/** @type {Guide} */
const sellBack = ({ bank, rules }) => [
  _("Sell-back"),
  paid(rules),
  !rules.large_stables && bank && _("Most horses that each may keep: {limit}.", { limit: bank.limits.keep }),
  _("The bank pays the card's price, and 1,000 for each step of form above its lowest."),
];

/** @type {Guide} */
const pools = () => [
  _("The V65 pools"),
  _("End the game"),
  _("Six ticks share 30,000, and exactly five share 15,000. Loans are repaid. Horses count for nothing."),
];

/** @type {Record<State["step"], Guide>} */
const GUIDES = {
  "set-up": () => [
    _("Before the auction"),
    _("Start the auction"),
    _("Two to six can play. Scan the code to join, or let the host type your name."),
    _("The rulebook has no horse cards, prizes or lengths, so copy them from the box. They are remembered."),
  ],
  auction,
  training,
  "line-up": lineUp,
  race,
  payout,
  "sell-back": sellBack,
  pools,
  "game-over": (state) => [
    state.bank?.unread.length ? _("Not final yet") : _("Final standings"),
    _("New game"),
    series(state.mode),
  ],
};

/** @param {State} state */
export const guide = (state, step = state.step) => GUIDES[step](state);
