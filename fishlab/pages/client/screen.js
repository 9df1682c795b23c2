// One screen of a page, on any host: shows each frame from Python and sends back what the user does.

/** @import { Frame, Message, Reply, TabCopy, Transport } from "./protocol.js" */
import { art, plotly } from "./assets.js";
import { hideBanner, showBanner, showNotice } from "./banner.js";
import { Charts } from "./charts.js";
import { Connection } from "./connection.js";
import { matchControls } from "./controls.js";
import { controlName, holdScroll, restoreFocus, turnPast, turnTo } from "./focus.js";
import { warnUnlessStored, withdrawWayOut } from "./framed.js";
import { markTerms } from "./glossary.js";
import { Input } from "./input.js";
import { followFragment, forgetSetting, linkSettings } from "./link.js";
import { Morph } from "./morph.js";
import { steer } from "./pane.js";
import { listenForDrawing, paintSketches } from "./sketch.js";
import { StoredWork, preferences } from "./storage.js";
import { saveFile } from "./take_away.js";
import { Visit } from "./visit.js";
import { Watching } from "./watching.js";

const NO_NEWS_PAUSE_MS = 250;
const WAITING = "<p>Python is busy. Keep typing: your work is saved as soon as Python is free.</p>";
const SHELL = '<div class="fl-page" tabindex="-1"></div><p class="fl-unseen" role="status"></p>';

export class Screen {
  /** @type {Frame | undefined} */
  #frame;
  /** The last that came before the visit was admitted. @type {Frame | undefined} */
  #heldBack;
  #framesDrawn = 0;
  /** The control that opened the dialog. @type {string | undefined} */
  #opener;
  /** What has been typed or ticked and not yet answered, by field. @type {Map<string, Message>} */
  #unanswered = new Map();
  /** For a new session to carry on from, even where nothing can be stored. @type {TabCopy | undefined} */
  #tabCopy;
  /** What the host has to say of a lost connection. */
  #lost = { html: "", isFinal: false };
  /** @type {(() => void)[]} */
  #awaitingFinish = [];

  /** @param {Transport} transport @param {HTMLElement} root @param {AbortSignal} signal */
  constructor(transport, root, signal) {
    const { settings } = (this.transport = transport);
    this.link = linkSettings(settings.linkKeys);
    const perLink = settings.storagePerLink ? `?${new URLSearchParams(this.link)}` : "";
    const key = settings.storageKey && `fishlab:${settings.storageKey}${perLink}`;
    const visit = (this.visit = Visit.to(key, transport));
    const stored = (this.stored = visit.stored);
    visit.admitted.then(() => this.#heldBack && !signal.aborted && this.#receive(this.#heldBack));

    this.root = root;
    root.className = "fishlab";
    // Otherwise JupyterLab takes Enter and the arrow keys for itself.
    root.dataset.lmSuppressShortcuts = "true";
    root.innerHTML = SHELL;
    if (settings.styles) root.append(Object.assign(document.createElement("style"), { textContent: settings.styles }));
    if (settings.script) import(`data:text/javascript;charset=utf-8,${encodeURIComponent(settings.script)}`);
    const page = (this.page = /** @type {HTMLElement} */ (root.children[0]));
    this.status = root.children[1];
    this.morph = new Morph(page);
    this.charts = new Charts(page, () => plotly.load(transport));
    this.connection = new Connection(transport, signal, {
      stamp: (message) => ({ ...stored.report(message.type === "arrive"), at: stored.now(), ...message }),
      onWaiting: () => showBanner(WAITING, "waiting"),
      onBusy: (isBusy) => (page.ariaBusy = isBusy ? "true" : null),
      onLost: () => (this.#lost.html ? this.#sayLost() : transport.giveUp()),
    });
    this.watching = new Watching(page, signal, () => this.connection.pollAfter(this.#pollDelay()));
    this.input = new Input(root, settings.maxUpload, signal, {
      send: (message, files) => this.connection.send(message, files),
      isAwaitingReply: () => this.connection.busy,
      epoch: () => this.#frame?.epoch ?? 0,
      noteEntry: (field, message, isWriting) => {
        const timed = { ...message, field, at: stored.now() };
        this.#unanswered.set(field, timed);
        if (isWriting) stored.noteTyping(field, timed);
      },
    });
    listenForDrawing(root, signal);
    if (settings.arrives) {
      followFragment(settings.linkKeys, signal);
      addEventListener("storage", () => stored.hasNews && this.connection.pollAfter(0), { signal });
      // Either may hold the work of someone who has closed the notebook and gone.
      signal.addEventListener("abort", () => [hideBanner("lost"), withdrawWayOut()]);
      // Where one page follows another in a document, these would be taken for the next page's.
      if (transport.opening) signal.addEventListener("abort", () => [hideBanner("notice"), hideBanner("waiting")]);
      visit.main = root;
      warnUnlessStored(root, !(settings.storesWork && key && stored.isForbidden));
    }
    signal.addEventListener("abort", () => this.charts.show({}));
    transport.listen(
      {
        // JupyterLab draws only the cells in sight, which may not include the first.
        onOpen: () => (settings.arrives || !visit.hasArrived) && this.#arrive(),
        onReply: (reply) => this.#receive(reply),
        onLost: (html, isFinal = false) => {
          // Said again at each retry, it would keep taking the focus.
          if (html === this.#lost.html) return;
          this.#lost = { html, isFinal };
          this.#sayLost();
        },
      },
      signal,
    );
  }

  /** Sends what has been typed. @returns {Promise<void>} Settles once Python has answered it all. */
  finish() {
    this.input.composing?.blur();
    this.input.sendTyped();
    if (!this.connection.busy) return Promise.resolve();
    return new Promise((resolve) => this.#awaitingFinish.push(resolve));
  }

  #sayLost() {
    const { html, isFinal } = this.#lost;
    showBanner((!isFinal && this.visit.ifLost) || html, "lost");
  }

  #arrive() {
    const { visit } = this;
    const { othersKey } = this.transport.settings;
    const arrival = {
      link: Object.fromEntries(this.link),
      path: location.pathname,
      language: new URLSearchParams(location.search).get("lang") ?? "",
      paged: Boolean(document.querySelector(".fl-section")),
      is_return: visit.hasArrived || visit.followsReload,
      preferences: preferences(),
      others: othersKey ? new StoredWork(`fishlab:${othersKey}`).report(true).stored : {},
      is_paced: !matchMedia("(prefers-reduced-motion: reduce)").matches,
    };
    visit.hasArrived = true;
    visit.arrivals.add(this.connection.send({ type: "arrive", arrival, tab: this.#tabCopy ?? this.stored.tab() }));
    this.#unanswered = new Map([...this.stored.typing(), ...this.#unanswered]);
    if (arrival.is_return) this.#unanswered.forEach((message) => this.connection.send(message));
    else this.#forgetEntries();
    art.load(this.transport);
  }

  /** @param {Reply} reply */
  #receive(reply) {
    if (reply.type === "download") return saveFile(reply);
    if (reply.type === "remember") return void preferences(reply.preferences);
    if (!this.visit.admits(reply.answers)) {
      if (reply.type === "frame") this.#heldBack = { ...reply, answers: undefined, notice: null, work: null };
      return;
    }
    if (reply.type === "frame") this.#show(reply);
    if (reply.answers === undefined) this.#settle();
    else this.#answered(reply.answers, reply.type === "heard" ? NO_NEWS_PAUSE_MS : 0);
    if (reply.notice) showNotice(reply.notice);
    else if (reply.notice === "") hideBanner("notice");
  }

  /** @param {Frame} frame */
  #show(frame) {
    const said = this.#frame?.announcement;
    [this.#frame, this.#heldBack] = [frame, undefined];
    if (frame.fault) reportError(new Error(frame.fault));
    this.#draw(frame.html);
    this.charts.show(frame.charts);
    this.connection.pollAfter(this.#pollDelay());
    if (this.transport.settings.arrives) this.visit.ifLost = frame.if_lost;
    if (frame.announcement !== said) this.status.textContent = frame.announcement;
    this.#tabCopy = frame.work?.tab ?? this.#tabCopy;
    if (!frame.work) return;
    const isStored = this.stored.write(frame.work);
    if (this.visit.main) warnUnlessStored(this.visit.main, isStored);
  }

  #forgetUsedSetting() {
    const used = this.page.querySelector("[data-used-setting]")?.getAttribute("data-used-setting");
    if (!used || this.link.every(([key]) => key !== used)) return;
    this.link = this.link.filter(([key]) => key !== used);
    forgetSetting(used);
  }

  /** @param {string | null} id @param {number} pause Before a poll that is due at once. */
  #answered(id, pause) {
    this.#lost = { html: "", isFinal: false };
    hideBanner("lost");
    hideBanner("waiting");
    this.connection.answered(id);
    this.input.sliding.sendIfFree();
    this.#settle();
    const asked = this.#pollDelay();
    this.connection.pollAfter(this.stored.hasNews ? 0 : asked === 0 ? pause : asked);
  }

  #pollDelay() {
    return this.watching.pollDelay(this.#frame?.poll_ms ?? null);
  }

  // Until every reply is in, a frame may be older than what the user has just ticked or typed.
  #settle() {
    if (this.connection.busy) return;
    matchControls(this.page, [this.input.typed, this.input.composing]);
    paintSketches(this.page);
    this.input.keys.settle();
    if (this.input.typed) return;
    this.#forgetEntries();
    for (const resolve of this.#awaitingFinish.splice(0)) resolve();
  }

  #forgetEntries() {
    for (const field of this.#unanswered.keys()) this.stored.noteTyping(field);
    this.#unanswered.clear();
  }

  /** @param {string} html */
  #draw(html) {
    const { page } = this;
    /** @returns {HTMLElement | null} */
    const currentStep = () => page.querySelector("[data-current]:not([data-pane] *)");
    const focused = document.activeElement;
    const [hadFocus, wasInPane] = [page.contains(focused), focused?.closest("[data-pane]")];
    const [scene, hadDialog] = [currentStep() ?? page.firstElementChild, page.querySelector("dialog")];
    const stepBefore = currentStep()?.dataset.current;
    let name = controlName(focused);

    for (const said of page.querySelectorAll(".fl-copied")) said.remove();
    holdScroll(this.root, () => {
      this.morph.to(html, this.input.composing);
      markTerms(page);
      paintSketches(page);
    });
    page.dataset.frame = String(++this.#framesDrawn);
    this.#forgetUsedSetting();
    // The document came with our lesson's title, which a sent lesson may have changed.
    const title = page.querySelector(".fl-section .fl-page > * > [data-title]")?.getAttribute("data-title");
    if (title) document.title = title;

    const [dialog, step] = [page.querySelector("dialog"), currentStep()];
    const pane = /** @type {HTMLElement | null} */ (page.querySelector("[data-pane]"));
    const hasPaneMoved = pane && steer(pane);
    if (dialog && !hadDialog) this.#opener = name;
    if (hadDialog && !dialog) name = this.#opener;
    if (!hadDialog) /** @type {HTMLElement | null} */ (page.querySelector("dialog a[data-follow]"))?.click();
    if (dialog && !dialog.open) dialog.showModal();
    else if (scene && step && step.dataset.current !== stepBefore) turnTo(step);
    // Running a step's cell leaves JupyterLab at the step's end. The focus stays, for the next Shift+Enter.
    else if (!scene && step && page.closest(".jp-Notebook")) page.scrollIntoView({ block: "start" });
    else if (stepBefore && !step && page.closest(".jp-Notebook")) turnPast(page);
    else if (wasInPane && hasPaneMoved) pane.focus({ preventScroll: true });
    else if (wasInPane && pane) restoreFocus(pane, focused, name, this.input.byKeyboard);
    else if (hadFocus) {
      if (scene && !scene.isConnected) page.scrollIntoView({ block: "start" });
      restoreFocus(page, focused, name, this.input.byKeyboard);
    }
  }
}
