// The page that makes a Pi's card: shows each card that is in the computer, and puts the companion on it at a tap.

import { html, show, whenChanged } from "./dom.js";
import { explain, request } from "./requests.js";
import { loadWords } from "./words.js";

const PATH = "/page/pi-card/drives";
const POLL_MS = 1500;
const SLOW_MS = 120000;

/** @param {ParentNode} parent @param {string} selector */
const part = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @param {string} address */
const showAddress = (address) => show(part(document, ".address"), address).setAttribute("href", address);

/** @param {SetUp.PiCard} card @param {HTMLTemplateElement} template */
function cardRow({ drive, address, obstacle, notes }, template) {
  const row = document.importNode(template.content, true);
  const [key, busy, written, trouble] = ["button", "progress", ".written", ".field-error"].map((one) => part(row, one));
  show(part(row, ".drive"), drive).after(...notes.map((note) => html("p", { class: "note" }, note)));
  show(trouble, obstacle);
  key.hidden = Boolean(obstacle);
  key.onclick = async () => {
    [key.hidden, busy.hidden, trouble.textContent] = [true, false, ""];
    try {
      await request(PATH, { drive }, SLOW_MS);
      written.hidden = false;
      showAddress(address);
    } catch (error) {
      show(trouble, explain(error));
      key.hidden = false;
    }
    busy.hidden = true;
  };
  return row;
}

/** @param {HTMLTemplateElement} template */
async function follow(template) {
  const [list, looking] = [part(document, ".cards"), part(document, ".looking")];
  const draw = whenChanged((/** @type {SetUp.PiCard[]} */ cards) => {
    // A card that is ejected as step 4 says must not look as if it were lost.
    const written = list.querySelector(".written:not([hidden])");
    show(list, cards.length ? cards.map((card) => cardRow(card, template)) : (written ?? looking));
    if (cards.length === 1 && !cards[0].obstacle) showAddress(cards[0].address);
  });
  loadWords(document.documentElement.lang.replace("-", "_")).catch(() => {});
  for (;;) {
    /** @type {Promise<SetUp.PiCard[]>} */
    const asked = request(PATH, undefined, SLOW_MS);
    await asked.then(draw, () => {});
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

follow(/** @type {HTMLTemplateElement} */ (part(document, "template")));
