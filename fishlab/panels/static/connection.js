// Messages to the kernel. Jupyter says nothing when a kernel dies, so silence has to be noticed.

// Binder stops a kernel after ten quiet minutes. A page that nobody touches stays quiet.
const PING_EVERY_MS = 60_000;
const TICK_MS = 1000;
const ACTIVITY = ["keydown", "input", "pointerdown", "wheel", "touchmove", "scroll"];
const GONE = ["dead", "restarting", "autorestarting", "disconnected"];

class Connection {
  #awaited = null;
  #sentAt = Date.now();
  #timer;
  #pollTimer;

  constructor(model, signal, { patience, stamp, onBusy, onWaiting, onLost }) {
    Object.assign(this, { model, signal, patience, stamp, onBusy, onWaiting, onLost });
    signal.addEventListener("abort", () => [this.#timer, this.#pollTimer].forEach(clearTimeout));
  }

  get busy() {
    return this.#awaited !== null;
  }

  send(message, buffers) {
    if (!this.busy) this.#wait();
    this.#awaited = Math.random().toString(36);
    this.#sentAt = Date.now();
    if (message.type !== "poll") this.onBusy(true);
    try {
      this.model.send({ ...this.stamp(message), id: this.#awaited }, undefined, buffers);
    } catch {
      this.onLost();
    }
  }

  /**
   * Counted in ticks, so that time for which the browser itself stalled is not held against Python.
   * @param {number} left In milliseconds.
   */
  #wait(left = this.patience, hasSaidSo = false) {
    const kernel = this.model.widget_manager?.kernel;
    const isWorking = kernel?.status === "busy" && kernel.connectionStatus === "connected";
    if (left <= 0 && !isWorking) return this.onLost();
    if (left <= 0 && !hasSaidSo) this.onWaiting();
    // A kernel that has just finished a long cell still needs time to answer.
    const next = left <= 0 ? [this.patience / 2, true] : [left - TICK_MS, hasSaidSo];
    this.#timer = setTimeout(() => this.#wait(...next), TICK_MS);
  }

  // Replies come in order, so the latest one settles all before it.
  answered(id) {
    clearTimeout(this.#timer);
    if (id === this.#awaited) this.#awaited = null;
    if (this.busy) this.#wait();
    this.onBusy(this.busy);
  }

  // The browser asks, rather than the kernel pushing, so that a closed page leaves its kernel idle.
  pollAfter(delay) {
    clearTimeout(this.#pollTimer);
    if (delay === null) return;
    const poll = () => this.busy || this.send({ type: "poll" });
    // At once, so that the kernel works on while the charts are drawn.
    if (delay === 0) poll();
    else this.#pollTimer = setTimeout(poll, delay);
  }

  watch() {
    const ping = () => Date.now() - this.#sentAt > PING_EVERY_MS && this.send({ type: "ping" });
    for (const type of ACTIVITY) {
      document.addEventListener(type, ping, { signal: this.signal, capture: true, passive: true });
    }
    // Where the host shows us its kernel, a death is noticed without waiting for a click.
    const kernel = this.model.widget_manager?.kernel;
    const check = (_, status) => GONE.includes(status) && this.onLost();
    for (const changes of [kernel?.statusChanged, kernel?.connectionStatusChanged]) {
      changes?.connect(check);
      this.signal.addEventListener("abort", () => changes?.disconnect(check));
    }
  }
}
