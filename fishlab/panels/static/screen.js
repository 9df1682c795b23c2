// The browser's half of a Screen: shows each frame from Python and sends back what the user does.

const TYPING_DELAY_MS = 200;
const NO_NEWS_PAUSE_MS = 500;
const LOST = "<p>This page has lost its connection. If fishlab was stopped, start it again. Then reload to carry on where you were.</p>";
const NO_STORAGE = "This browser is not storing your work, so a reload would lose it. Keep a copy.";
const WAITING = "<p>Python is busy. Carry on typing: it is saved as soon as Python is free.</p>";
const SHELL = '<div class="fl-page" tabindex="-1"></div><p class="fl-unseen" role="status"></p>';

class ScreenView {
  #opener;
  #typed = null;
  #composing = null;
  #unanswered = new Set();
  #byKeyboard = false;

  constructor(model, root, signal) {
    this.model = model;
    this.settings = model.get("_settings");
    const query = [...new URLSearchParams(location.search)];
    this.link = query.filter(([key]) => this.settings.linkKeys.includes(key)).sort();
    const perLink = this.settings.slotPerLink ? `?${new URLSearchParams(this.link)}` : "";
    const key = this.settings.slot && `fishlab:${this.settings.slot}${perLink}`;
    // Shared by the screens of one page.
    this.shared = (window.fishlabPages ??= {})[key] ??= { stored: new StoredWork(key) };
    this.stored = this.shared.stored;

    root.className = "fishlab";
    // Otherwise JupyterLab takes Enter and the arrow keys for itself.
    root.dataset.lmSuppressShortcuts = "true";
    root.innerHTML = SHELL;
    [this.page, this.status] = root.children;
    this.charts = new Charts(this.page, () => loadAsset(model, "plotly"));
    this.connection = new Connection(model, signal, {
      patience: this.settings.patience,
      stamp: (message) => ({ ...this.stored.report(message.type === "arrive"), at: this.stored.now(), ...message }),
      onWaiting: () => showBanner(WAITING, "waiting"),
      onBusy: (busy) => (this.page.ariaBusy = busy ? "true" : null),
      onLost: () => showBanner(this.shared.rescue || LOST, "lost"),
    });
    this.#listen(root, signal);

    if (this.frame.number) this.#draw();
    if (this.settings.isMain) this.#arrive();
  }

  get frame() {
    return this.model.get("_frame");
  }

  #listen(root, signal) {
    const on = (type, handler, target = root) =>
      target.addEventListener(type, handler, { signal, capture: true });
    on("click", (event) => this.#click(event));
    on("change", ({ target }) => this.#change(target));
    on("input", (event) => this.#type(event));
    on("compositionend", (event) => this.#type(event));
    if (this.settings.isMain) {
      on("storage", () => this.stored.hasNews && this.connection.pollAfter(0), window);
    }
    on("focusout", () => this.#sendTyped());
    on("close", () => this.#act("open", ""));
    // A held key must not play a string of moves.
    on("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
      if (event.key === "Escape") root.querySelector("[data-popup]")?.removeAttribute("open");
      // For a presenter's clicker.
      const bound = [...root.querySelectorAll("[data-keys]")];
      bound.find((button) => button.dataset.keys.split(" ").includes(event.key))?.click();
    });
    on("pointerdown", ({ target }) => {
      const popup = root.querySelector("[data-popup]");
      if (popup && !popup.contains(target)) popup.open = false;
    }, document);

    const show = () => this.#show();
    const receive = (message, buffers) => {
      if (message.type === "asset") receiveAsset(message.name, buffers[0]);
      else if (message.type === "download") downloadText(message.name, message.text);
      else this.#answered(message.id, NO_NEWS_PAUSE_MS);
    };
    this.model.on("change:_frame", show);
    this.model.on("msg:custom", receive);
    signal.addEventListener("abort", () => {
      this.model.off("change:_frame", show);
      this.model.off("msg:custom", receive);
      this.charts.show({});
    });
  }

  #arrive() {
    const { typing, ...tab } = this.stored.tab();
    const [visit] = performance.getEntriesByType("navigation");
    const arrival = {
      link: Object.fromEntries(this.link),
      path: location.pathname,
      paged: Boolean(document.querySelector(".fl-section")),
      is_return: Boolean(this.shared.hasArrived) || visit?.type !== "navigate",
    };
    this.shared.hasArrived = true;
    this.connection.send({ type: "arrive", arrival, tab });
    for (const message of typing) {
      this.#unanswered.add(message.field);
      if (arrival.is_return) this.connection.send(message);
    }
    this.connection.watch();
    loadAsset(this.model, "art");
  }

  #show() {
    const { answers, announcement, notice, kept } = this.frame;
    this.#draw();
    if (this.status.textContent !== announcement) this.status.textContent = announcement;
    if (answers === undefined) return this.#settle();
    const isBlocked = kept && !this.stored.write(kept);
    this.#answered(answers);
    if (notice) showNotice(notice);
    else if (notice === "") hideBanner("notice");
    if (isBlocked && !this.shared.warned) {
      this.shared.warned = true;
      showNotice(NO_STORAGE);
    }
  }

  #answered(id, pause = 0) {
    hideBanner("lost");
    hideBanner("waiting");
    this.connection.answered(id);
    this.#settle();
    const delay = this.frame.poll_ms === 0 ? pause : this.frame.poll_ms;
    this.connection.pollAfter(this.stored.hasNews ? 0 : delay);
  }

  // Until every reply is in, a frame may be older than what the user has just ticked or typed.
  #settle() {
    if (this.connection.busy) return;
    matchControls(this.page, this.#typed ?? this.#composing);
    if (this.#typed) return;
    for (const field of this.#unanswered) this.stored.noteTyping(field);
    this.#unanswered.clear();
  }

  #draw() {
    const { page } = this;
    const focused = document.activeElement;
    const hadFocus = page.contains(focused);
    const [scene, hadDialog] = [page.firstElementChild, page.querySelector("dialog")];
    const wasCurrent = scene?.matches("[data-current]");
    let name = controlName(focused);

    morph(page, this.frame.html);
    page.dataset.frame = this.frame.number;
    if (this.settings.isMain) this.shared.rescue = this.frame.rescue;

    const dialog = page.querySelector("dialog");
    if (dialog && !hadDialog) this.#opener = name;
    if (hadDialog && !dialog) name = this.#opener;
    const newScene = scene && !scene.isConnected;
    if (dialog && !dialog.open) dialog.showModal();
    else if (scene && !wasCurrent && page.querySelector("[data-current]")) turnTo(page);
    else if (hadFocus) {
      if (newScene) page.scrollIntoView({ block: "start" });
      restoreFocus(page, focused, name, this.#byKeyboard);
    }
    this.charts.show(this.frame.charts);
    this.connection.pollAfter(this.frame.poll_ms);
  }

  #act(action, value, once = false) {
    // Python ignores a once-only action that was aimed at an earlier frame.
    this.connection.send({ type: "act", action, value, epoch: once ? this.frame.epoch : null });
  }

  #click(event) {
    const button = event.target.closest("button");
    if (!button || button.closest(".fl-banner")) return;
    this.#byKeyboard = event.detail === 0;
    // The page redraws faster than a double click, whose second half would land on a new move.
    if ((event.detail > 0 && event.detail % 2 === 0) || carryOut(button)) return;
    const { action, value = "", once, upload, pasted } = button.dataset;
    this.#sendTyped();
    if (upload !== undefined) button.nextElementSibling.click();
    else if (pasted !== undefined) {
      const text = button.closest(".fl-paste").querySelector("textarea").value;
      if (this.#fits("That text", new Blob([JSON.stringify(text)]).size)) this.#act(action, text);
    } else if (action) this.#act(action, value, once !== undefined);
  }

  #change(input) {
    if (input.type === "radio") this.#act(input.dataset.action, input.dataset.value);
    if (input.matches("select")) this.#act(input.dataset.action, `${input.dataset.value}:${input.value}`);
    if (input.type === "file") this.#upload(input);
  }

  #type({ target: field, isComposing }) {
    if (!field.dataset.action || !(field.type === "range" || field.maxLength > 0)) return;
    this.#composing = isComposing ? field : null;
    if (isComposing) return;
    if (this.#typed !== field) {
      this.#sendTyped();
      setTimeout(() => this.#sendTyped(), TYPING_DELAY_MS);
    }
    this.#typed = field;
    if (field.matches("textarea")) {
      const message = { ...typedMessage(field), field: controlName(field), at: this.stored.now() };
      this.stored.noteTyping(message.field, message);
      this.#unanswered.add(message.field);
    }
  }

  #sendTyped() {
    const field = this.#typed;
    this.#typed = null;
    if (field) this.connection.send(typedMessage(field));
  }

  async #upload(input) {
    const files = [...input.files];
    const names = files.map((file) => file.name);
    const size = files.reduce((total, file) => total + file.size, 0);
    if (files.length && this.#fits(files.length > 1 ? "That set of files" : names[0], size)) {
      const contents = await Promise.all(files.map((file) => file.arrayBuffer()));
      this.connection.send({ type: "upload", purpose: input.dataset.purpose, names }, contents);
    }
    input.value = "";
  }

  #fits(what, size) {
    const limit = this.settings.maxUpload;
    if (size > limit) showNotice(`${what} is over the limit of ${limit / 1e6} MB.`);
    return size <= limit;
  }
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field @returns {object} */
function typedMessage({ dataset, value }) {
  return { type: "act", action: dataset.action, value: `${dataset.value}:${value}`, epoch: null };
}

export default {
  render({ model, el }) {
    const lifetime = new AbortController();
    new ScreenView(model, el.appendChild(document.createElement("div")), lifetime.signal);
    return () => lifetime.abort();
  },
};
