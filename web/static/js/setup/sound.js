// Set-up's sound: the speaker's volume and test, and fetching the natural voice.

/** @import { Settings } from "./types.js" */
import { button, html } from "../dom.js";
import { volume } from "../forms.js";
import { notify } from "../notices.js";
import { liveContent, redraw } from "../redraw.js";
import { explain, request } from "../requests.js";
import { _ } from "../words.js";

const PATH = "/page/natural-voice";
/** @param {unknown} error */
const complain = (error) => notify(explain(error));

/** @param {Settings} settings */
export const speakerFields = ({ get, save }) => [
  volume(
    _("Volume"),
    () => get("speaker.volume"),
    (level) => save("speaker.volume", level),
    { name: "speaker.volume" },
  ),
  button(_("Test the speaker"), () => request("/page/speaker-test", {}).catch(complain)),
];

export function createNaturalVoice() {
  /** @type {SetUp.NaturalVoice | undefined} */
  let known;
  /** @param {object} [body] */
  async function ask(body) {
    known = await request(PATH, body);
    redraw();
  }
  const fetchIt = () => ask({}).catch(complain);
  const offer = _(
    "A natural voice takes about 300 MB, and the internet once. It then speaks on the speaker and on phones.",
  );
  const element = liveContent(
    html("div", { class: "stack natural-voice" }),
    () => known,
    ({ offered, installed, licence, busy, step, share, failure }) => [
      !installed && !busy && html("p", {}, offered ? offer : _("No natural voice is offered for this language.")),
      busy && html("label", { class: "stack" }, step, html("progress", { value: share ?? undefined })),
      failure && html("p", { class: "field-error", role: "alert" }, failure),
      offered && !busy && button(installed ? _("Check the natural voice") : _("Fetch the natural voice"), fetchIt),
      licence && html("small", {}, licence),
    ],
  );
  return { element, reload: () => ask().catch(() => {}) };
}
