// The page's texts in the table's language, from the same gettext catalogues as the caller's.

/**
 * @typedef {object} Words
 * @property {string} language
 * @property {Record<string, string>} languages
 * @property {Record<string, string>} games
 * @property {Record<string, Record<string, string>>} horses For each game, the names that the caller gives them.
 * @property {number[]} plurals
 * @property {Record<string, string | string[]>} texts A text with plural forms has a list of them.
 */
/** @typedef {Record<string, string | number>} Values */

/** @type {Words} */
export let words = { language: "", languages: {}, games: {}, horses: {}, plurals: [], texts: {} };

/** @param {string} language */
export async function loadWords(language) {
  const response = await fetch(`/page/words/${encodeURIComponent(language)}`);
  words = { ...(await response.json()), language };
  document.documentElement.lang = language.replace("_", "-");
}

/** @param {string} template @param {Values} values */
const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_match, name) => String(values[name]));

/** @param {string} text @param {Values} values */
export function _(text, values = {}) {
  return fill(String(words.texts[text] ?? text), values);
}

/** @param {string} one @param {string} many @param {number} count @param {Values} values */
export function ngettext(one, many, count, values = {}) {
  const form = words.plurals[count < 200 ? count : 100 + (count % 100)];
  return fill(words.texts[one]?.[form] || (count === 1 ? one : many), { count, ...values });
}

/** @param {number} chance */
export const percent = (chance) =>
  new Intl.NumberFormat(document.documentElement.lang, { style: "percent" }).format(chance);
