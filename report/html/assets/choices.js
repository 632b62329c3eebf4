// The state of a view, and the controls that keep theirs in it.

/**
 * What the reader has chosen in the present view. It lives in the browser's history, so that Back
 * and reload bring it back. A new view inherits the choices whose keys start with "table.".
 */
const choices = {
  made: {},

  /** Takes up the present entry of the history, and tells whether it is a new one. */
  enter() {
    const isNew = history.state === null;
    this.made = history.state ??
      Object.fromEntries(Object.entries(this.made).filter(([key]) => key.startsWith("table.")));
    history.replaceState(this.made, "");
    return isNew;
  },

  get(key, otherwise) {
    return this.made[key] ?? otherwise;
  },

  set(key, value) {
    this.made[key] = value;
    history.replaceState(this.made, "");
  },
};

/** A <details> that stays as the reader left it. `content()` is called when it first opens. */
function disclosure(key, { open = false, ...properties }, summary, content) {
  const isOpen = () => choices.get(`open.${key}`, open);
  const node = el("details", { ...properties, open: isOpen() }, el("summary", {}, summary));
  const complete = () => node.open && node.children.length === 1 && fill(node, {}, [content()]);
  complete();
  return fill(node, {
    ontoggle: () => {
      complete();
      if (node.isConnected && node.open !== isOpen()) {
        choices.set(`open.${key}`, node.open);
      }
    },
  }, []);
}

/** Buttons of which one is pressed. `options` holds [value, label] pairs, the default first. */
function switcher(label, key, options, show) {
  const chosen = options.find(([value]) => value === choices.get(key)) ?? options[0];
  const buttons = options.map(([value, text]) => el("button", {
    "aria-pressed": String(value === chosen[0]),
    onclick: (event) => {
      buttons.forEach((button) => button.setAttribute("aria-pressed", button === event.target));
      choices.set(key, value);
      show(value);
    },
  }, text));
  show(chosen[0]);
  return el("div", { class: "switcher", role: "group", "aria-label": label }, buttons);
}
