// The socket to the server, kept alive. The types mirror wire.go.
import { backoff } from "./backoff.js";

/**
 * @typedef {{text: string, style?: string, tap?: boolean}} Span
 * @typedef {{spans?: Span[], fixed?: boolean, hang?: number}} Line
 * @typedef {{line: string, label?: string, style?: string}} Choice
 * @typedef {{label: string, choices?: Choice[], secret?: boolean, verbatim?: boolean, nested?: boolean,
 *   match?: string}} Prompt
 * @typedef {{typed: string, lines?: string[]}} Completions
 * @typedef {{reason: string, why?: string, retry?: boolean}} Ending
 * @typedef {{line?: Line, prompt?: Prompt, discard?: boolean, completions?: Completions,
 *   name?: string, ticket?: string, pong?: boolean, end?: Ending}} News
 * @typedef {{line: string} | {interrupt: true} | {complete: string} | {columns: number} | {ping: true}} Request
 *
 * @typedef {object} Listener
 * @property {() => Record<string, string>} query What a new socket tells the server.
 * @property {(news: News[]) => void} heard
 * @property {(end: Ending) => void} lost
 */

const PING_EVERY = 20_000;
const ANSWER_WITHIN = 8000;

/** @type {Ending} */
const LOST = { reason: "link_lost", retry: true };

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #listener;
  #failures = 0;
  #retrying = false;
  /** The wait for an answer or, with no socket, for the next try. */
  #timer = 0;
  /** Tickets are stored in order, and before the next socket opens. */
  #stored = Promise.resolve();
  /** @type {string | undefined} The newest ticket, until it is a cookie. */
  #ticket;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#ping(), PING_EVERY);
    document.addEventListener("visibilitychange", () => this.#wake());
    addEventListener("online", () => this.#wake());
  }

  /** A hidden tab stays away, or it would take the game from the one in use. */
  #wake() {
    if (document.hidden) return;
    if (this.#retrying) this.connect();
    else this.#ping(); // a phone that has slept may hold a socket that is long dead
  }

  async connect() {
    this.#retrying = false;
    await this.#store();
    if (this.#socket) return;
    const url = new URL(`socket?${new URLSearchParams(this.#listener.query())}`, document.baseURI);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = (message) => this.#receive(message.data);
    this.#socket.onclose = () => this.#drop(LOST);
    this.#wait(2 * ANSWER_WITHIN, () => this.#drop(LOST));
  }

  /**
   * Reports whether there was a socket to send on.
   * @param {Request} request
   */
  send(request) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(request));
    return true;
  }

  #ping() {
    if (this.send({ ping: true })) this.#wait(ANSWER_WITHIN, () => this.#drop(LOST));
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} then
   */
  #wait(milliseconds, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, milliseconds);
  }

  /** @param {string} message */
  #receive(message) {
    clearTimeout(this.#timer);
    /** @type {News[]} */
    const news = message.trimEnd().split("\n").map((line) => JSON.parse(line));
    for (const { ticket, prompt } of news) {
      this.#ticket = ticket ?? this.#ticket;
      if (prompt) this.#failures = 0;
    }
    if (news.some((item) => item.ticket !== undefined || item.pong)) this.#store();
    this.#listener.heard(news);
    const end = news.find((item) => item.end)?.end;
    if (end) this.#drop(end);
  }

  /** Trades the ticket for a cookie that no script can read. If that fails, the ticket waits for the next try. */
  #store() {
    const post = async () => {
      const body = this.#ticket;
      if (body === undefined) return;
      const patience = new AbortController(); // AbortSignal.timeout is too new for some phones
      setTimeout(() => patience.abort(), ANSWER_WITHIN);
      const { ok } = await fetch("ticket", { method: "POST", body, keepalive: true, signal: patience.signal });
      if (ok && body === this.#ticket) this.#ticket = undefined;
    };
    this.#stored = this.#stored.then(post).catch(post).catch(() => {});
    return this.#stored;
  }

  /** @param {Ending} end */
  #drop(end) {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
    clearTimeout(this.#timer);
    this.#retrying = Boolean(end.retry);
    if (end.retry) this.#wait(backoff(this.#failures++), () => this.#wake());
    this.#listener.lost(end);
  }
}
