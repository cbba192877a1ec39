// V65's part of the first screen, and what lies one tap further: its variants, and races without money.

/** @import { CreateSetUp, Person } from "../../../types.js" */
import { openDialog } from "../../../dialog.js";
import { button, html, randomSeed } from "../../../dom.js";
import { tick } from "../../../forms.js";
import { box, disc, horse, moved, picture, shape } from "../../../setup/pictures.js";
import { _ } from "../../../words.js";
import { PAWNS } from "../horses.js";
import { byPawn, openQuickRace } from "./quick-race.js";

const trotter = () =>
  picture(
    124,
    box("sand", 0, 38, 124, 10, 5),
    moved("translate(46 3) scale(.68)", horse("bay", "steed")),
    shape("line", "M82 24H44l-13 2 5 9 8-11"),
    shape("wheel", "M36 26a9.5 9.5 0 1 0 .1 0"),
    shape("silks", "M31 23l-4-10"),
    shape("line", "M32 23l9-3 5 4M28 14l10 2q35 5 70 1"),
    disc("gold", 26, 5, 4.2),
  );

/** @param {string} paint @param {string} transform */
const pawn = (paint, transform) => moved(transform, disc(paint, 0, -17, 4.5), shape(paint, "M-6 0l4-14h4l4 14z"));

const board = () =>
  picture(
    64,
    box("sand", 1, 20, 62, 27, 13.5),
    box("turf", 14, 29, 36, 8, 4),
    pawn("blue", "translate(17 27)"),
    pawn("gold", "translate(52 33)"),
    pawn("red", "translate(34 45)"),
  );

/** @param {readonly Person[]} people */
function seated(people) {
  const pawns = byPawn(people);
  const colours = people.map((person) => PAWNS[pawns.indexOf(person)]);
  return { players: people.map(({ name }) => name), colours };
}

/** @type {CreateSetUp<V65.Command>} */
export function setUp(table) {
  const state = /** @type {Table.AnyState} */ (table.state);
  const before = state.game === "v65" ? state : undefined;
  /** @type {V65.Sent.Rules} */
  const variants = { ...before?.rules };
  /** @param {string} label @param {"true_tote" | "place_bets" | "equal_throws" | "large_stables"} name */
  const variant = (label, name) => tick(label, variants[name], (on) => (variants[name] = on));

  return {
    picture: trotter,
    ownRolls: { board: { label: _("We race on the board"), picture: board } },
    money: { paper: _("We are told who pays"), bank: _("No notes change hands") },
    seats: PAWNS.length,
    present: before && {
      ...(before.mode === "game" && { money: before.rules.cashless ? "bank" : "paper" }),
      ...(before.rules.on_board && { rolls: "board" }),
    },
    opening: ({ rolls, money }, people) => ({
      lobby: true,
      ...seated(people),
      rules: { ...variants, on_board: rolls === "board", cashless: money === "bank" },
      seed: randomSeed(),
    }),
    openMore({ rolls }, start) {
      /** @param {string} label @param {boolean} series */
      const quick = (label, series) =>
        button(label, () => {
          const rules = { equal_throws: variants.equal_throws, on_board: rolls === "board" };
          openQuickRace(label, before, rules.on_board, (field) => start({ quick: { ...field, series }, rules }));
        });
      const dialog = openDialog(
        _("Travspillet V65"),
        html("div", { class: "pairs" }, quick(_("A quick race"), false), quick(_("Six races, no money"), true)),
        html("h3", {}, _("The rulebook's variants")),
        variant(_("Place bets"), "place_bets"),
        variant(_("Equal throws: the furthest past the line wins"), "equal_throws"),
        variant(_("Stables of any size"), "large_stables"),
        variant(_("True tote (a house rule)"), "true_tote"),
        button(_("Done"), () => dialog.close(), { class: "primary" }),
      );
    },
  };
}
