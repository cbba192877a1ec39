// The few questions that describe a VIP card. Each is answered with one key, and none has an answer to begin with.

/** @import { Child } from "../../../types.js" */
/** @import { Horse, State, VipCard } from "../types.js" */
/** @import { Kind } from "./faces.js" */
import { button, html, show } from "../../../dom.js";
import { form } from "../../../forms.js";
import { redraw } from "../../../redraw.js";
import { markActed } from "../../../taps.js";
import { _ } from "../../../words.js";
import { cardFace, kindNames, kindTiles, picture, placeRange, signedDollars } from "./faces.js";

/** @template T @typedef {{ title: string, keys(answer: (value: T) => void): Child }} Question */
/** @template T @typedef {Generator<Question<unknown>, T, unknown>} Asking Yields questions, and is given their answers. */
/** @typedef {ReadySetBet.TwoThings["parts"][number]} Effect */

const UNNAMED = { id: "", name: "" };
const SUMS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20];
const PLACES = [
  [1, 1],
  [1, 2],
  [1, 3],
  [2, 2],
  [3, 3],
  [5, 9],
];

/** @template T @param {string} title @param {Question<T>["keys"]} keys @returns {Asking<T>} */
function* question(title, keys) {
  return /** @type {T} */ (yield { title, keys });
}

/** @param {Child[]} keys */
const keypad = (...keys) => html("div", { class: "vip-keys" }, keys);

/** @param {string} label @param {number} min @param {number} max */
const numberBox = (label, min, max) =>
  html("input", { type: "number", min, max, required: true, placeholder: label, "aria-label": label });

/** @param {() => unknown} submit @param {HTMLInputElement[]} boxes */
const typed = (submit, ...boxes) => form(submit, html("div", { class: "line" }, boxes, html("button", {}, _("OK"))));

/** @param {number[]} values @param {number} min @param {number} max @param {(value: number) => Child} label */
const numberKeys =
  (values, min, max, label = signedDollars) =>
  (/** @type {(value: number) => void} */ answer) => {
    const box = numberBox(_("Another number"), min, max);
    return [
      keypad(values.map((value) => button(label(value), () => answer(value)))),
      typed(() => answer(box.valueAsNumber), box),
    ];
  };

const penaltyKeys = numberKeys([0, 1, 2, 3, 4, 5], 0, 999, (value) => signedDollars(-value));

/** @param {State} state @returns {Question<Horse | null>["keys"]} */
const horseKeys = (state) => (answer) =>
  keypad(
    state.horses.map(({ name, colour }) =>
      button(name, () => answer(/** @type {Horse} */ (name)), { "data-colour": colour }),
    ),
    button(_("A new pick each race"), () => answer(null), { class: "wide" }),
  );

/** @type {Question<number[]>["keys"]} */
function placeKeys(answer) {
  const boxes = [numberBox(_("From place"), 1, 9), numberBox(_("To place"), 1, 9)];
  return [
    keypad(PLACES.map((range) => button(placeRange(range[0], range[1]), () => answer(range)))),
    typed(() => answer(boxes.map((box) => box.valueAsNumber).sort()), ...boxes),
  ];
}

// The totals and the sum share a screen, so that no key is needed to say that the totals are all there.
/** @type {Question<{ totals: number[], amount: number }>["keys"]} */
function totalKeys(answer) {
  const totals = () =>
    keys.filter((key) => key.getAttribute("aria-pressed") === "true").map((key) => Number(key.value));
  const sums = html(
    "fieldset",
    { class: "stack", disabled: true },
    html("legend", {}, _("And how much each time?")),
    numberKeys(SUMS.slice(0, 6), -999, 999)((amount) => answer({ totals: totals(), amount })),
  );
  /** @param {HTMLButtonElement} key */
  function toggle(key) {
    markActed({ sent: false });
    key.setAttribute("aria-pressed", String(!totals().includes(Number(key.value))));
    sums.disabled = !totals().length;
  }
  /** @type {HTMLButtonElement[]} */
  const keys = Array.from({ length: 11 }, (_unused, at) =>
    button(at + 2, () => toggle(keys[at]), {
      value: at + 2,
      "aria-pressed": "false",
    }),
  );
  return [keypad(keys), sums];
}

/** @type {Question<string>["keys"]} */
function nameKeys(answer) {
  const label = _("Its name, if you like");
  const box = html("input", {
    name: "name",
    maxlength: 40,
    autocomplete: "off",
    placeholder: label,
    "aria-label": label,
  });
  return [
    html("p", { class: "aside" }, _("Tell the host when it pays or costs, and they adjust your money.")),
    typed(() => answer(box.value.trim()), box),
  ];
}

/** @param {State} state @param {Kind} kind @returns {Asking<Effect>} */
function* effect(state, kind) {
  switch (kind) {
    case "token": {
      const value = yield* question(_("The token's value?"), numberKeys([...SUMS.slice(0, 10), 11, 12], 1, 99, String));
      const penalty = yield* question(_("If it loses, does it cost more than the square says?"), penaltyKeys);
      return { ...UNNAMED, kind, value, penalty };
    }
    case "side-bet": {
      const horse = yield* question(_("Which horse?"), horseKeys(state));
      const [best, worst] = yield* question(_("Which places win?"), placeKeys);
      const gain = yield* question(_("What does it pay if it wins?"), numberKeys(SUMS, 0, 999));
      const penalty = yield* question(_("What does it cost if it loses?"), penaltyKeys);
      return { ...UNNAMED, kind, horse, best, worst, gain, penalty };
    }
    case "total":
      return { ...UNNAMED, kind, ...(yield* question(_("Which totals?"), totalKeys)) };
    case "each-bet": {
      const won = yield* question(_("How much more on each won bet?"), numberKeys([0, 1, 2, 3, 4, 5], -999, 999));
      const onLost = _("And on each lost bet? With − you pay more, with + less.");
      return { ...UNNAMED, kind, won, lost: yield* question(onLost, numberKeys([-3, -2, -1, 0, 1, 2], -999, 999)) };
    }
    case "each-race":
      return { ...UNNAMED, kind, amount: yield* question(_("How much each race?"), numberKeys(SUMS, -999, 999)) };
    default:
      return { ...UNNAMED, kind: kind === "share" ? kind : "other" };
  }
}

/** @param {State} state @returns {Asking<VipCard>} */
function* wholeCard(state) {
  /** @param {string} title @param {Kind[]} [without] @returns {Asking<Kind>} */
  const whichKind = (title, without) => question(title, (answer) => kindTiles(answer, without));
  const kind = yield* whichKind(_("What does it give?"));
  if (kind === "two") {
    const first = yield* effect(state, yield* whichKind(_("The first thing?"), ["two"]));
    const second = yield* effect(state, yield* whichKind(_("The second thing?"), ["two"]));
    return { ...UNNAMED, kind, parts: [first, second] };
  }
  const card = yield* effect(state, kind);
  if (kind === "other") return { ...card, name: yield* question(_("The companion cannot count this card."), nameKeys) };
  if (kind !== "share") return card;
  return yield* question(_("Your tokens may lie where others do."), (answer) =>
    button(cardFace(card), () => answer(card), { class: "vip-card" }),
  );
}

/**
 * The questions, one at a time. The last answer gives the card to `done`, and its question stays on the screen.
 * `known` gives ready cards to show with the first two questions: all of them, and then those of the chosen kind.
 * `above` goes over the first question.
 * @param {State} state @param {(card: VipCard) => unknown} done
 * @param {{ kind?: Kind, above?: Child, known?: (kind?: Kind) => Child }} options
 */
export function describing(state, done, { kind: given, above, known } = {}) {
  const element = html("div", { class: "vip-questions" });

  /** @param {unknown[]} answers */
  function goTo(answers) {
    const asking = wholeCard(state);
    const next = answers.reduce(
      (/** @type {ReturnType<typeof asking.next>} */ _last, one) => asking.next(one),
      asking.next(),
    );
    if (next.done) return void done(next.value);
    // Another key has come under the finger.
    markActed({ sent: false });
    const kind = /** @type {Kind | undefined} */ (answers[0]);
    const back = button("‹", () => goTo(answers.slice(0, -1)), { class: "round", "aria-label": _("Back") });
    const title = html("h3", { tabindex: -1 }, next.value.title);
    show(
      element,
      kind ? html("div", { class: "line vip-kind" }, back, picture(kind), html("span", {}, kindNames()[kind])) : above,
      answers.length === 1 && known?.(kind),
      title,
      next.value.keys((answer) => goTo([...answers, answer])),
      !kind && known?.(),
    );
    title.focus({ preventScroll: true });
    redraw();
  }

  goTo(given ? [given] : []);
  return element;
}
