// A photo on its way from this phone to a booking: sending it, following its reading, and giving the table's answers.

/** @import { Errand, Reviewed, Table } from "../types.js" */
import { randomId, whenChanged } from "../../../dom.js";
import { notify } from "../../../notices.js";
import { isOwn } from "../../../players/seat.js";
import { redraw } from "../../../redraw.js";
import { Refusal, explain, request } from "../../../requests.js";
import { _ } from "../../../words.js";
import { note } from "./camera.js";
import { asBlob, shrunk } from "./shrink.js";

/** @typedef {ReturnType<typeof createDraft>} Draft */

const UPLOAD_MS = 60000;
const ANSWER_MS = 8000;

/** @param {Table} table @param {Errand} errand */
export function createDraft(table, { atCamera, ...errand }) {
  /** @type {Table.Answers[]} */
  const earlier = [];
  let bookingId = randomId();
  let [turn, isSending, isClosed, isBehind, refusal] = [0, false, false, false, ""];

  const draft = {
    errand,
    /** @type {Reviewed | undefined} */
    shown: undefined,
    /** What went wrong on this side. */
    trouble:
      atCamera || !(errand.jpeg ?? errand.draft)
        ? _("The page was reloaded before the photo reached it. Take it again, or choose it.")
        : "",
    canResend: false,
    preview: "",
    /** An answer is on its way, so what is shown is about to change. */
    isBusy: false,
    isReading: () => isSending || (!draft.trouble && (draft.shown?.status ?? "reading") === "reading"),
    canGoBack: () => earlier.length > 0,
    goBack: () => ask(earlier.at(-1), () => earlier.pop()),
    use,
    send,
    answer,
    book,
    follow,
    close() {
      isClosed = true;
      URL.revokeObjectURL(draft.preview);
      note(null);
    },
  };

  /** @param {Partial<Errand>} change */
  function keep(change) {
    Object.assign(errand, change);
    if (!isClosed) note(errand);
    if (!change.jpeg) return;
    URL.revokeObjectURL(draft.preview);
    draft.preview = URL.createObjectURL(asBlob(change.jpeg));
  }

  /** @param {File} file */
  async function use(file) {
    [isSending, draft.trouble, draft.canResend] = [true, "", false];
    redraw();
    try {
      keep({ jpeg: await shrunk(file), sent: false });
      // Added to a photo of an empty board or of another race, each of its tokens would be asked about.
      const review = draft.shown?.review;
      if (review && (review.same_as || !review.rings.length)) {
        draft.shown = undefined;
        keep({ draft: undefined });
      }
    } catch (error) {
      [isSending, draft.trouble] = [false, error instanceof Error ? error.message : ""];
      return redraw();
    }
    return send();
  }

  /** A further photo is added to the first. @param {number[]} [corners] Across and down, for each. */
  async function send(corners = []) {
    const { game, race, draft: id = "", jpeg = "" } = errand;
    const query = new URLSearchParams({ game: `${game}`, race: `${race}`, draft: id, corners: corners.join() });
    [isSending, draft.trouble, draft.canResend, draft.isBusy, earlier.length] = [true, "", false, false, 0];
    turn++;
    redraw();
    try {
      draft.shown = await request(`/page/photos?${query}`, asBlob(jpeg), UPLOAD_MS);
      keep({ draft: draft.shown?.id, sent: true });
    } catch (error) {
      [draft.trouble, draft.canResend] = [explain(error), !(error instanceof Refusal)];
    }
    isSending = false;
    if (!draft.trouble) ask(); // it may have been read before that answer came
    redraw();
  }

  /** Fetches the review, after giving any `answers`. @param {Table.Answers} [answers] @param {() => unknown} [taken] */
  async function ask(answers, taken) {
    if (isSending || !errand.draft || isClosed) return;
    // A review that overtook an answer would lack it, and the next answer would then wipe it out.
    isBehind = draft.isBusy;
    if (isBehind) return;
    const own = ++turn;
    draft.isBusy = Boolean(answers);
    if (answers) redraw();
    try {
      /** @type {Reviewed} */
      const shown = await request(`/page/photos/${errand.draft}/review`, { answers }, ANSWER_MS);
      taken?.();
      if (own !== turn) return;
      // The same tokens are a new booking after an undo.
      if (shown.booking !== draft.shown?.booking) bookingId = randomId();
      draft.shown = shown;
      if (draft.trouble === refusal) draft.trouble = "";
    } catch (error) {
      if (own !== turn) return;
      // The companion has restarted, unless another tab's photo has taken this one's place.
      const isReplaced = table.photos.drafts.some((other) => isOwn(other) && other.id !== errand.draft);
      if (error instanceof Refusal && error.status === 404 && errand.jpeg && !isReplaced) send();
      else if (error instanceof Refusal)
        [refusal, draft.trouble, draft.shown] = [error.message, error.message, undefined];
      else {
        if (answers) notify(explain(error));
        setTimeout(() => own === turn && ask(), 1000);
      }
    }
    draft.isBusy = false;
    if (isBehind) ask();
    redraw();
  }

  /** Resolves to whether the companion has it. @param {(answers: Table.Answers) => Partial<Table.Answers>} change */
  async function answer(change) {
    const answers = draft.shown?.answers;
    if (!answers || draft.isBusy) return false;
    let isTaken = false;
    await ask({ ...answers, ...change(answers) }, () => {
      earlier.push(answers);
      isTaken = true;
    });
    return isTaken;
  }

  /** Resolves to whether it is saved. The id makes a second try count once. */
  async function book() {
    if (draft.isBusy) return false;
    const booking = draft.shown?.booking;
    try {
      await request(`/page/photos/${errand.draft}/book`, { id: bookingId + booking, booking }, ANSWER_MS);
      return true;
    } catch (error) {
      notify(explain(error));
      ask();
      return false;
    }
  }

  /** @type {(...news: unknown[]) => void} */
  const atEachChange = whenChanged(() => queueMicrotask(() => ask()));
  function follow() {
    const own = table.photos.drafts.find(({ id }) => id === errand.draft);
    atEachChange(own?.status, own?.photos, table.state.seq, table.connected);
  }

  keep({ jpeg: errand.jpeg });
  if (errand.jpeg && !errand.sent && !atCamera) send();
  return draft;
}
