// The few newer methods that the page uses, for the browsers that lack them. FILLED_IN in eslint.config.js lists them.

/** @template T @param {T} owner @param {Record<string, Function> & ThisType<T>} methods */
function fillIn(owner, methods) {
  for (const [name, value] of Object.entries(methods))
    if (!(name in Object(owner))) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

/** @typedef {(item: unknown, index: number) => unknown} Test */

/** @this {ArrayLike<unknown>} @param {number} index */
function at(index) {
  return this[index < 0 ? this.length + index : index];
}

fillIn(String.prototype, { at });
fillIn(Array.prototype, {
  at,
  /** @param {Test} test */
  findLastIndex(test) {
    let index = this.length - 1;
    while (index >= 0 && !test(this[index], index)) index--;
    return index;
  },
  /** @param {Test} test */
  findLast(test) {
    return this[this.findLastIndex(test)];
  },
  /** @param {(one: unknown, other: unknown) => number} [compare] */
  toSorted(compare) {
    return [...this].sort(compare);
  },
});

fillIn(Object, {
  /** @param {object} owner @param {PropertyKey} key */
  hasOwn: (owner, key) => Object.prototype.hasOwnProperty.call(owner, key),
});

fillIn(Element.prototype, {
  /** @param {(Node | string)[]} children */
  replaceChildren(...children) {
    this.textContent = "";
    this.append(...children);
  },
});

// To Safari before 15.4, <dialog> is an unknown element.
/** @type {HTMLDialogElement} */
const dialog = Object.getPrototypeOf(document.createElement("dialog"));
window.HTMLDialogElement ??= /** @type {never} */ (dialog.constructor);
fillIn(dialog, {
  showModal() {
    this.open = true;
    this.classList.add("filled-in");
    for (const [name, value] of Object.entries({ open: "", role: "dialog", "aria-modal": "true" }))
      this.setAttribute(name, value);
  },
  close(returnValue = "") {
    if (!this.open) return;
    Object.assign(this, { open: false, hidden: true, returnValue });
    setTimeout(() => this.dispatchEvent(new Event("close")));
  },
});
