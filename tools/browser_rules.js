// ESLint rules that hold CSS and method calls to a browser list of package.json, by MDN's compatibility data.
// eslint-plugin-compat sees neither: it knows globals and static methods only.

import data from "@mdn/browser-compat-data" with { type: "json" };
import browserslist from "browserslist";

const { css, api, javascript } = data;
// The interfaces whose methods a page like ours calls. With all of MDN's, our own names would be taken for theirs.
const INTERFACES =
  /^(Array|String|Map|Set|Node|Element|Document|Blob|AbortSignal|HTML(Form|Input|Select|Dialog|Canvas|Media|Video|Image)?Element|CanvasRendering\w+)$/;
const UNITS = [
  [/^cq/, css.types.length.container_query_length_units],
  [/^[sld]v/, css.types.length.viewport_percentage_units_dynamic],
];
// Only a flex box lacks these, but `flex-start` and `flex-end` mean the same in a grid.
const ALIGNMENTS = /^(justify-content|align-(items|self|content)): (start|end)$/;
const START_AND_END_IN_FLEX = {
  __compat: { support: { chrome: { version_added: "93" }, safari: { version_added: "15.4" } } },
};

const schema = [
  {
    type: "object",
    properties: { env: { type: "string" }, allow: { type: "array", items: { type: "string" } } },
    additionalProperties: false,
  },
];
const messages = { lacking: "{{browser}} lacks {{name}}. See 'Old browsers' in docs/develop.md." };

/** The first of `browsers` that lacks a feature. `prefixed` says whether -webkit- would do. */
function firstWithout(feature, browsers, prefixed = false) {
  return browsers.find((browser) => {
    const [name, version] = browser.split(" ");
    const within = (added) => added && parseFloat(String(added).replace("≤", "")) <= parseFloat(version);
    return ![feature.__compat.support[name]]
      .flat()
      .some(
        (way) =>
          within(way.version_added) &&
          !within(way.version_removed) &&
          !way.flags &&
          !way.alternative_name &&
          (prefixed || !way.prefix),
      );
  });
}

/** Returns a function that reports `node` unless the browsers have one of `features`, or none is known. */
function checker(context) {
  const [{ env, allow = [] }] = context.options;
  const browsers = browserslist(undefined, { env, path: context.cwd });
  return (node, name, features, prefixed) => {
    const lacking = features.filter((one) => one?.__compat).map((one) => firstWithout(one, browsers, prefixed));
    if (lacking.length && lacking.every(Boolean) && !allow.includes(name))
      context.report({ loc: node.loc, messageId: "lacking", data: { name, browser: lacking[0] } });
  };
}

/** Every feature called `name` in a tree of MDN's. */
const named = (tree, name) =>
  Object.entries(tree).flatMap(([key, branch]) =>
    key === "__compat" ? [] : key === name ? branch : named(branch, name),
  );

const styles = {
  meta: { schema, messages },
  create(context) {
    const check = checker(context);
    const { sourceCode } = context;
    const isGuarded = (node) => sourceCode.getAncestors(node).some(({ name }) => name === "supports");
    const hasTwin = (node) =>
      sourceCode.getParent(node).children?.some((one) => one.property === `-webkit-${node.property}`);
    const unguarded = (visit) => (node) => isGuarded(node) || visit(node);
    return {
      Declaration: unguarded((node) => {
        // MDN dates `mask` from its older meaning in SVG.
        const property = css.properties[node.property === "mask" ? "mask-image" : node.property];
        check(node, node.property, [property], hasTwin(node));
        for (const { name } of node.value.children?.filter(({ type }) => type === "Identifier") ?? []) {
          const both = `${node.property}: ${name}`;
          check(node, both, [ALIGNMENTS.test(both) ? START_AND_END_IN_FLEX : property?.[name]], hasTwin(node));
        }
      }),
      PseudoClassSelector: unguarded((node) => check(node, `:${node.name}`, [css.selectors[node.name]])),
      PseudoElementSelector: unguarded((node) => check(node, `::${node.name}`, [css.selectors[node.name]])),
      "PseudoClassSelector[name='not'] > SelectorList": (node) =>
        node.children.length > 1 && check(node, ":not() of a list", [css.selectors.not.selector_list]),
      "Rule Rule, NestingSelector": (node) => check(node, "nesting", [css.selectors.nesting]),
      FeatureRange: (node) => check(node, "ranges in @media", [css["at-rules"].media.range_syntax]),
      Atrule: unguarded((node) => check(node, `@${node.name}`, [css["at-rules"][node.name]])),
      Function: unguarded((node) => check(node, `${node.name}()`, named(css.types, node.name))),
      Dimension: unguarded((node) =>
        check(node, node.unit, [UNITS.find(([units]) => units.test(node.unit))?.[1] ?? css.types.length[node.unit]]),
      ),
    };
  },
};

const methods = {
  meta: { schema, messages },
  create(context) {
    const check = checker(context);
    const interfaces = Object.entries({ ...api, ...javascript.builtins }).filter(([name]) => INTERFACES.test(name));
    return {
      // `thing.method?.()` is how the page says that it can do without.
      "CallExpression[optional=false] > MemberExpression.callee[computed=false]": ({ property }) =>
        check(
          property,
          property.name,
          interfaces.map(([, members]) => members[property.name]),
        ),
    };
  },
};

export default { rules: { styles, methods } };
