// Set-up's sound: the speaker's volume and test, and fetching the natural voice.

import { button, html, show, whenChanged } from "../dom.js";
import { volume } from "../forms.js";
import { notify } from "../notices.js";
import { explain, request } from "../requests.js";
import { _ } from "../words.js";

const PATH = "/page/natural-voice";
const complain = (error) => notify(explain(error));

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
  const element = html("div", { class: "stack natural-voice" });
  const draw = whenChanged(({ offered, installed, licence, busy, step, share, failure }) => {
    const fetchIt = () => request(PATH, {}).then(draw, complain);
    show(
      element,
      !installed &&
        !busy &&
        html(
          "p",
          {},
          offered
            ? _(
                "A natural voice takes about 300 MB, and the internet once. It then speaks on the speaker and on phones.",
              )
            : _("No natural voice is offered for this language."),
        ),
      busy && html("label", { class: "stack" }, step, html("progress", { value: share ?? undefined })),
      failure && html("p", { class: "field-error", role: "alert" }, failure),
      offered && !busy && button(installed ? _("Check the natural voice") : _("Fetch the natural voice"), fetchIt),
      licence && html("small", {}, licence),
    );
  });
  return { element, reload: () => request(PATH).then(draw, () => {}) };
}
