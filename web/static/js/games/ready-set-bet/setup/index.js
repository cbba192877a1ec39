// Ready Set Bet's part of the first screen.

/** @import { CreateSetUp, Person } from "../../../types.js" */
import { randomSeed } from "../../../dom.js";
import { box, horse, moved, picture, shape } from "../../../setup/pictures.js";
import { _ } from "../../../words.js";

const gallopers = () =>
  picture(
    124,
    box("turf", 0, 30, 124, 18, 5),
    shape("red line", "M92 30v18"),
    moved("translate(2 8) scale(.46)", horse("blue")),
    moved("translate(30 15) scale(.5)", horse("red")),
    moved("translate(64 9) scale(.58)", horse("orange")),
  );

// It does with the bank, unless these players have just played in the same way with their own cards, or the reverse.
/** @param {boolean} bank @param {ReadySetBet.State} [before] */
function companionDeals(bank, before) {
  const isAsBefore = before && before.race.number > 1 && before.rules.paper_money !== bank;
  return isAsBefore && (!bank || before.players.length) ? before.set_ups.at(-1)?.companion_deals : bank;
}

// As `TOKENS` in bank/roster.py.
const TOKENS = /** @type {const} */ (["pink", "blue", "purple", "navy", "orange", "lime", "yellow", "grey"]);

// Another game's pawn may have a colour in which this box has no tokens.
/** @param {readonly Person[]} people */
function withTokens(people) {
  const free = TOKENS.filter((token) => people.every(({ colour }) => colour !== token));
  return people.map(({ name, colour }) => ({ name, colour: TOKENS.find((token) => token === colour) ?? free.shift() }));
}

/** @type {CreateSetUp<ReadySetBet.Command>} */
export function setUp(table) {
  const state = /** @type {Table.AnyState} */ (table.state);
  const before = state.game === "ready-set-bet" ? state : undefined;
  return {
    picture: gallopers,
    money: {
      paper: _("We pay out ourselves"),
      bank: table.photos.can_read ? _("One photo settles each race") : _("Phones do the sums"),
    },
    present: before && { money: before.rules.paper_money ? "paper" : "bank" },
    opening({ money }, people) {
      // Guests may have joined since the screen opened, and one player may be the house.
      const now = /** @type {Table.AnyState} */ (table.state);
      return {
        players: now.game === "ready-set-bet" ? now.staying : withTokens(people),
        rules: { ...before?.set_ups.at(-1)?.rules, paper_money: money === "paper" },
        ...(companionDeals(money === "bank", before) && { seed: randomSeed() }),
      };
    },
  };
}
