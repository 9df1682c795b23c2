// The transport for a screen that is a widget. Jupyter says nothing when a kernel dies.

/** @import { AssetName, Listener, Message, Transport } from "../pages/client/protocol.js" */
import { isTooOld, sayTooOld } from "../pages/client/old_browser.js";
import { Screen } from "../pages/client/screen.js";
import { keepSettingsInJupyterLab } from "./lab_address.js";

// Jupyter drops the connection at a message of 10 MB, so the start of a large file goes ahead in pieces.
const PIECE_BYTES = 4_000_000;
const GONE = ["dead", "restarting", "autorestarting", "disconnected"];
// Jupyter tries a dropped connection again for a minute or more before it calls it gone.
const RECONNECTING_MS = 3000;
const LOST =
  "<p>This page has lost its connection. If fishlab was stopped, start it again. Then reload to continue where you were.</p>";

/** @implements {Transport} */
class WidgetTransport {
  /** @type {Partial<Record<AssetName, (gzipped: BlobPart) => void>>} */
  #awaitedAssets = {};
  /** @type {Listener | undefined} */
  #listener;
  #dropTimer = 0;
  #hasDropped = false;

  /** @param {any} model anywidget's. */
  constructor(model) {
    this.model = model;
    this.settings = model.get("_settings");
    this.notebook = model.widget_manager;
  }

  /** Only some hosts show it to us. */
  get #kernel() {
    return this.model.widget_manager?.kernel;
  }

  /** @param {Listener} listener @param {AbortSignal} until */
  listen(listener, until) {
    this.#listener = listener;
    const show = () => listener.onReply(this.model.get("_frame"));
    /** @param {any} message @param {BlobPart[]} buffers */
    const receive = (message, buffers) => {
      if (message.type !== "asset") listener.onReply(message);
      else this.#awaitedAssets[/** @type {AssetName} */ (message.name)]?.(buffers[0]);
    };
    /** @param {unknown} _ @param {string} status */
    const check = (_, status) => this.#follow(status);
    const signals = this.settings.arrives ? [this.#kernel?.statusChanged, this.#kernel?.connectionStatusChanged] : [];
    this.model.on("change:_frame", show);
    this.model.on("msg:custom", receive);
    for (const changes of signals) changes?.connect(check);
    until.addEventListener("abort", () => {
      this.model.off("change:_frame", show);
      this.model.off("msg:custom", receive);
      for (const changes of signals) changes?.disconnect(check);
      clearTimeout(this.#dropTimer);
    });
    // A second view of the widget starts from the last frame, whose reply has been dealt with.
    const frame = this.model.get("_frame");
    if (frame.type) listener.onReply({ ...frame, answers: undefined, notice: null, work: null });
    listener.onOpen();
  }

  /** @param {string} status Of the kernel, or of the connection to it. */
  #follow(status) {
    if (GONE.includes(status)) {
      clearTimeout(this.#dropTimer);
      this.#hasDropped = false;
      this.giveUp();
    } else if (status === "connecting") {
      this.#dropTimer = setTimeout(() => {
        this.#hasDropped = true;
        this.giveUp();
      }, RECONNECTING_MS);
    } else if (status === "connected") {
      clearTimeout(this.#dropTimer);
      if (this.#hasDropped) this.#listener?.onOpen();
      this.#hasDropped = false;
    }
  }

  /** @param {Message} message @param {ArrayBuffer[]} [files] */
  send(message, files = []) {
    const [first] = files;
    let start = 0;
    for (; first?.byteLength > start + PIECE_BYTES; start += PIECE_BYTES) {
      this.model.send({ type: "piece", start }, undefined, [first.slice(start, start + PIECE_BYTES)]);
    }
    this.model.send({ ...message, start }, undefined, first && [first.slice(start), ...files.slice(1)]);
  }

  isWorking() {
    return this.#kernel?.status === "busy" && this.#kernel.connectionStatus === "connected";
  }

  giveUp() {
    this.#listener?.onLost(LOST);
  }

  /** @param {AssetName} name @returns {Promise<BlobPart>} */
  fetchAsset(name) {
    return new Promise((resolve) => {
      this.#awaitedAssets[name] = resolve;
      this.model.send({ type: "asset", name });
    });
  }
}

export default {
  /** @param {{model: unknown, el: HTMLElement}} view */
  render({ model, el }) {
    keepSettingsInJupyterLab();
    const [lifetime, transport] = [new AbortController(), new WidgetTransport(model)];
    if (!isTooOld()) new Screen(transport, el.appendChild(document.createElement("div")), lifetime.signal);
    else if (transport.settings.arrives) sayTooOld(el);
    return () => lifetime.abort();
  },
};
