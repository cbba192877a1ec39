// What the Pi's own HDMI adds to the TV view: a band with the hotspot's code and the way to become the host.
// Its asking also tells the companion that the picture is alive.

/** @import { Child, Table } from "../types.js" */
import { html, whenChanged } from "../dom.js";
import { loadStyles } from "../game-styles.js";
import { notify } from "../notices.js";
import { live, liveContent, redraw } from "../redraw.js";
import { request } from "../requests.js";
import { _ } from "../words.js";

const ASK_MS = 1000;

export const folder = "hdmi";
export const styles = () => loadStyles(folder, ["band.css"]);

/** @type {Table.WaysIn | undefined} */
let ways;
// A table that plays with keys alone needs no host, and is not asked for one again.
let hasPlayed = false;
/** @type {number | undefined} */
let firstSeq;
/** @type {(ways: Table.WaysIn) => void} */
const redrawUpon = whenChanged(redraw);

async function ask() {
  /** @type {Promise<Table.WaysIn>} */
  const asked = request("/page/hdmi");
  const answer = await asked.catch(() => undefined);
  // The network often comes up after the page, whose own QR code then leads nowhere.
  if (answer && ways && answer.link !== ways.link) return location.reload();
  if (answer) redrawUpon((ways = answer));
  setTimeout(ask, ASK_MS);
}

/** @param {string} kind @param {string | null} code @param {string} heading @param {...Child} lines */
const step = (kind, code, heading, ...lines) =>
  html(
    "section",
    { class: kind },
    code && html("img", { src: code, alt: "" }),
    html(
      "div",
      {},
      html("h2", {}, heading),
      lines.map((line) => html("p", {}, line)),
    ),
  );

/** @param {Table.WaysIn} ways */
function steps({ link, hotspot, needs_host: needsHost, number }) {
  if (number) {
    const digits = html("b", { class: "host-number" }, `${number.slice(0, 3)} ${number.slice(3)}`);
    return [step("host", null, _("To become the host, type this number on your phone")), digits];
  }
  if (!link) return step("no-network", null, _("There is no network yet"), _("The code to join by comes with it."));
  return [
    hotspot &&
      step(
        "wifi",
        "/page/hdmi/wifi.svg",
        _("First join the Wi-Fi"),
        hotspot.name,
        _("Password: {password}", { password: hotspot.password }),
      ),
    needsHost && [
      step("page", "/page/watch.svg", _("Open the page"), link.replace(/^http:\/\/|\/$/g, "")),
      step(
        "host",
        null,
        _("Who is the host?"),
        _("On the page, tap “I am the host”, or “Become the host” in the menu ☰."),
      ),
    ],
  ];
}

/** @param {Table} table */
export function addScreen(table) {
  function wanted() {
    const { seq, race } = table.state;
    firstSeq ??= seq;
    hasPlayed ||= race.status === "running" && seq !== firstSeq;
    return ways && { ...ways, needs_host: ways.needs_host && !hasPlayed };
  }
  const band = liveContent(html("aside", { class: "ways-in" }), wanted, steps);
  live(band, () => {
    const now = wanted();
    band.classList.toggle("urgent", Boolean(now?.number || now?.needs_host));
  });
  document.body.append(band);
  redraw();
}

// The companion keeps a keyboard as its numpad until a letter is typed, so a letter here is from somebody at one.
addEventListener("keydown", ({ code, repeat }) => {
  if (code.startsWith("Key") && !repeat) notify(_("To log in, press Ctrl+Alt+F1. Alt+F7 brings the race back."));
});
ask();
