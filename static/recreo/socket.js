// The one socket client. It reconnects by itself, and sends again what was not answered.
import { synchronise } from "./server-time.js";

const PING_MS = 20000;
const FIRST_PINGS = 3;
const PONG_PATIENCE_MS = 5000;
const PATIENCE_ON_WAKING_MS = 600;
const SAVE_TRIES = 3;
const LONGEST_RETRY_MS = 5000;

export class Socket {
  /** `onMessage(message)`; `onStatus(online)`. */
  constructor(path, { onMessage, onStatus }) {
    this.url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.onMessage = onMessage;
    this.onStatus = onStatus;
    this.unanswered = new Map();
    this.followed = new Map();
    this.failures = 0;
    this.check = () => (this.online ? this.ping() : this.wire || this.connect());
    this.onVisibility = () => document.hidden || this.wake();
    addEventListener("online", this.check);
    addEventListener("pageshow", this.check);
    document.addEventListener("visibilitychange", this.onVisibility);
    this.heartbeat = setInterval(this.check, PING_MS);
    this.connect();
  }

  get online() {
    return this.wire?.readyState === WebSocket.OPEN;
  }

  /** Sends an action, and resolves to the server's reply. */
  request(action) {
    // `crypto.randomUUID` is missing on plain HTTP.
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    return new Promise((resolve) => {
      this.unanswered.set(id, { message: { ...action, id }, resolve, tries: 0 });
      this.send({ ...action, id });
      this.expectNews();
    });
  }

  /** Calls `listener` for each nudge of that name, or for each news of "credits" or "progress". */
  follow(name, listener) {
    this.followed.set(name, listener);
    this.send({ type: "follow", name });
  }

  send(message) {
    if (this.online) this.wire.send(JSON.stringify(message));
  }

  close() {
    removeEventListener("online", this.check);
    removeEventListener("pageshow", this.check);
    document.removeEventListener("visibilitychange", this.onVisibility);
    clearInterval(this.heartbeat);
    this.hangUp();
  }

  connect() {
    this.hangUp();
    this.wire = new WebSocket(this.url);
    this.wire.onopen = () => this.opened();
    this.wire.onmessage = (event) => this.received(JSON.parse(event.data));
    this.wire.onclose = () => this.lost();
    this.silence = setTimeout(() => this.lost(), 6 * PONG_PATIENCE_MS);
  }

  hangUp() {
    clearTimeout(this.retry);
    this.heard();
    if (!this.wire) return;
    this.wire.onopen = this.wire.onmessage = this.wire.onclose = null;
    this.wire.close();
    this.wire = this.pingedAt = null;
  }

  opened() {
    const missedNews = this.wasLost;
    this.heard();
    this.failures = this.pongs = 0;
    this.onStatus(true);
    this.ping();
    for (const [name, listener] of this.followed) {
      this.send({ type: "follow", name });
      if (missedNews && name !== "credits" && name !== "progress") listener();
    }
    for (const { message } of this.unanswered.values()) this.send(message);
  }

  lost() {
    this.hangUp();
    this.wasLost = true;
    // Spread out, so that a whole hall does not knock at the same instant.
    const wait = Math.min(LONGEST_RETRY_MS, 400 * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    this.retry = setTimeout(() => this.connect(), wait);
    this.onStatus(false);
  }

  // Somebody is looking again, and the hall has gone on without them.
  wake() {
    const again = () => {
      this.wasLost = true;
      this.connect();
    };
    if (!this.online) return again();
    this.ping();
    this.heard();
    this.silence = setTimeout(again, PATIENCE_ON_WAKING_MS);
  }

  ping() {
    if (this.pingedAt) return;
    this.pingedAt = performance.now();
    this.send({ type: "ping" });
    this.expectNews();
  }

  // A phone that has slept, or changed network, may hold a socket that is dead but not closed.
  expectNews() {
    if (this.online) this.silence ??= setTimeout(() => this.lost(), PONG_PATIENCE_MS);
  }

  heard() {
    clearTimeout(this.silence);
    this.silence = null;
  }

  answered(reply) {
    const asked = this.unanswered.get(reply.id);
    if (!asked) return;
    // The database may have failed just after committing. Only the same id is safe to try again.
    if (reply.code === "not_saved" && asked.tries++ < SAVE_TRIES) {
      setTimeout(() => this.send(asked.message), 1000 * asked.tries);
    } else {
      this.unanswered.delete(reply.id);
      asked.resolve(reply);
    }
  }

  received(message) {
    this.heard();
    if (message.type === "pong") {
      this.send({ type: "echo", probe: message.probe });
      synchronise(message.now, this.pingedAt);
      this.pingedAt = null;
      if (++this.pongs < FIRST_PINGS) setTimeout(this.check, 500 + 1000 * Math.random());
    } else if (message.type === "reply") {
      this.answered(message);
    } else if (message.type === "nudge") {
      this.followed.get(message.name)?.();
    } else if (message.type === "credits") {
      this.followed.get("credits")?.(message.credits);
    } else if (message.type === "progress") {
      this.followed.get("progress")?.(message);
    } else {
      this.onMessage?.(message);
    }
  }
}
