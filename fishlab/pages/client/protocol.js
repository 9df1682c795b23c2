// What passes between a screen and its session. `messages.py` is the other half.

/**
 * All that a host must provide for one screen.
 * @typedef {object} Transport
 * @property {Settings} settings
 * @property {object} [notebook] Another one each time that the notebook is opened.
 * @property {Opening} [opening] Another one for each page, where a document shows several in turn.
 * @property {(listener: Listener, until: AbortSignal) => void} listen
 * @property {(message: Message, files?: ArrayBuffer[]) => void} send Throws if there is no connection.
 * @property {() => boolean} isWorking Whether Python is known to be alive, though slow to reply.
 * @property {() => void} giveUp Told when a reply is long overdue.
 * @property {(name: AssetName) => Promise<BlobPart>} fetchAsset Gzipped.
 */

/**
 * @typedef {object} Listener
 * @property {() => void} onOpen A session is ready for an arrival: the first, or a new one.
 * @property {(reply: Reply) => void} onReply
 * @property {(html: string, isFinal?: boolean) => void} onLost With what to say, unless the page has
 *   words of its own. Nothing replaces a final word.
 */

/**
 * @typedef {object} Settings
 * @property {boolean} arrives False for a screen that only follows another.
 * @property {string} storageKey
 * @property {boolean} storagePerLink
 * @property {boolean} storesWork False if it has no more than its place to lose.
 * @property {string} othersKey That of another page, whose work this one is shown.
 * @property {string[]} linkKeys
 * @property {number} maxUpload In bytes.
 * @property {number} patience In milliseconds.
 * @property {string} styles The page's own, beside those that all pages share.
 * @property {string} script The same. A module, which is run once in a document.
 */

/** @typedef {{isReturn: boolean}} Opening Whether the page was reached by a reload, Back or Forward. */
/** @typedef {"art" | "plotly"} AssetName */
/** @typedef {{type: "arrive" | "act" | "upload" | "poll" | "ping", [field: string]: unknown}} Message */
/** @typedef {{text: string, times: Record<string, number>}} Copy */
/** @typedef {Copy & {place: string}} TabCopy */
/** @typedef {{tab: TabCopy, shared: Record<string, Copy>, report: number}} Work */
/** @typedef {{data: object[], layout: object}} ChartSpec */

/**
 * @typedef {object} Frame
 * @property {"frame"} type
 * @property {string} html
 * @property {Record<string, ChartSpec>} charts
 * @property {string} announcement
 * @property {string} if_lost
 * @property {number | null} poll_ms
 * @property {number} epoch
 * @property {string | null} [answers] The id of the message, on the screen that sent it.
 * @property {string | null} [notice] Empty to take the last one down.
 * @property {Work | null} [work]
 * @property {string | null} [fault] A bug that Python survived, for the browser's console.
 */

/** @typedef {{type: "heard", answers: string | null, notice?: string}} Heard */
/** @typedef {{type: "remember", preferences: string}} Remember */
/** @typedef {Frame | Heard | Remember | {type: "download", name: string, text?: string, base64?: string}} Reply */

export {};
