// The sheet that takes a photo of the board to a booking. What is unsure comes first, and then the whole.

/** @import { Errand, Focus, Reviewed, Scene, Table } from "../types.js" */
import { openDialog } from "../../../dialog.js";
import { button, html } from "../../../dom.js";
import { live, liveContent, redraw } from "../../../redraw.js";
import { markActed } from "../../../taps.js";
import { _ } from "../../../words.js";
import { printedSquares } from "../bets.js";
import { raceName } from "../races.js";
import { takePhoto } from "./camera.js";
import { cornerDragging } from "./corners.js";
import { createDraft } from "./draft.js";
import * as questions from "./questions.js";
import { summary } from "./summary.js";

/** @param {Reviewed} shown @param {ReadySetBet.Review} review */
function openQuestions({ answers }, { rings, slots, unseen }) {
  const [tokens, cards] = [rings.filter(({ fate }) => fate === "asked"), slots.filter(({ asked }) => asked)];
  const hidden = unseen.length > 0 && !answers.unseen;
  return { tokens, cards, hidden, count: tokens.length + cards.length + Number(hidden) };
}

/** @param {Table} table @param {Errand} errand @param {File} [file] */
export function open(table, errand, file) {
  const draft = createDraft(table, errand);
  /** @type {Focus} */
  let focus = {};
  const isWaitedFor = () => table.state.set_ups[errand.race - 1].waiting.length > 0;
  const wasWaitedFor = isWaitedFor();

  /** @param {Focus} next */
  function turnTo(next) {
    focus = next;
    markActed({ sent: false });
    redraw();
  }

  /** @param {string} label @param {{ gallery?: boolean, primary?: boolean }} ways */
  function photoKey(label, { gallery, primary } = {}) {
    /** @param {File} photo */
    function use(photo) {
      focus = {};
      draft.use(photo);
    }
    return button(label, () => takePhoto(draft.errand, use, gallery), { class: primary && "primary" });
  }

  const preview = () => draft.preview && html("img", { src: draft.preview, alt: "" });

  /** @param {string} words */
  function trouble(words) {
    const { shown, canResend } = draft;
    const dragging = !draft.trouble && shown?.corners_may_help && draft.preview;
    return questions.layout(
      preview(),
      words,
      canResend && button(_("Send it again"), () => draft.send(), { class: "primary" }),
      questions.keyRow(
        photoKey(_("Another photo"), { primary: !canResend }),
        photoKey(_("Choose a photo"), { gallery: true }),
      ),
      dragging && button(_("Mark the corners"), () => turnTo({ corners: true })),
      shown?.review && button(_("Back to the earlier photo"), () => turnTo({ despiteTrouble: true })),
    );
  }

  async function book() {
    markActed({ sent: true });
    if (await draft.book()) dialog.close();
  }

  /** @param {Reviewed} shown @param {ReadySetBet.Review} review */
  function reviewing(shown, review) {
    const { despiteTrouble } = focus;
    const isAside = Boolean(focus.ring ?? focus.slot ?? focus.difference);
    const goBack = () => (isAside ? turnTo({ despiteTrouble }) : draft.goBack());
    /** @type {Scene} */
    const scene = {
      table,
      shown,
      review,
      turnTo: (next) => turnTo({ despiteTrouble, ...next }),
      // The next question's keys come under the same finger.
      async answer(change, then = () => scene.turnTo({})) {
        markActed({ sent: true });
        if (await draft.answer(change)) then();
      },
      back: (isAside || draft.canGoBack()) && button("‹", goBack, { class: "round", "aria-label": _("Back") }),
      anotherPhoto: photoKey(_("Another photo")),
    };
    const slot = review.slots.find((one) => one.slot === focus.slot);
    const at = review.differences.findIndex(({ id }) => id === focus.difference);
    const { tokens, cards, hidden } = openQuestions(shown, review);
    if (focus.ring && focus.spot) return questions.tokenForm(scene, focus.ring, focus.spot);
    if (tokens.length) return questions.tokenQuestion(scene, tokens[0]);
    if (slot ?? cards.length) return questions.cardQuestion(scene, slot ?? cards[0]);
    if (hidden) return questions.unseenQuestion(scene);
    if (at < 0) return summary(scene, book);
    const goOn = () => scene.turnTo({ difference: review.differences[at + 1]?.id });
    return questions.differenceQuestion(scene, review.differences[at], goOn);
  }

  function screen() {
    const { shown } = draft;
    const words = !focus.despiteTrouble && (draft.trouble || shown?.trouble);
    if (draft.isReading()) return questions.layout([preview(), html("i", { class: "scan" })], _("Reading the photo…"));
    if (focus.corners) {
      const leave = () => turnTo({});
      return cornerDragging(draft.preview, (corners) => [draft.send(corners), leave()], leave);
    }
    return words || !shown?.review ? trouble(words || "") : reviewing(shown, shown.review);
  }

  const read = () => [
    draft.isReading() || [draft.shown, draft.trouble, focus, draft.canGoBack(), !printedSquares(table.report)],
    draft.preview,
  ];
  const dialog = openDialog(raceName(errand.race), liveContent(html("div", { class: "photo-screen" }), read, screen));
  dialog.classList.add("photo");
  dialog.addEventListener("close", draft.close);
  const left = html("span", { class: "questions-left" });
  dialog.querySelector("h2")?.after(left);
  live(dialog, () => {
    draft.follow();
    dialog.classList.toggle("answering", draft.isBusy);
    const { shown } = draft;
    const count = shown?.review && !draft.isReading() ? openQuestions(shown, shown.review).count : 0;
    left.textContent = count > 1 ? _("Questions left: {count}", { count }) : "";
    // Somebody else has been quicker, and this photo agrees.
    const addsNothing = shown?.review && !count && !shown.booking && !shown.review.differences.length;
    if (wasWaitedFor && !isWaitedFor() && addsNothing && !shown.for_the_host && !draft.isReading()) dialog.close();
  });
  if (file) draft.use(file);
  redraw();
}
