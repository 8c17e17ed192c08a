// The way to the table, for both pages: a socket that comes back by itself, and the call to a turn.
"use strict";

const SILENCE = 15000; // ms; the table sends a beat every 10 s
const RETRIES = [300, 1000, 2000, 4000];
const RealSocket = window.WebSocket;
const byId = (id) => document.getElementById(id);
const words = document.body.dataset;

// A browser may refuse to store anything.
const memory = {
  get(key) {
    try { return localStorage.getItem(key); } catch { return null; }
  },
  set(key, value) {
    try { localStorage.setItem(key, value); } catch { /* see above */ }
  },
};

// By this the table knows a phone again that was locked at the door. Each table gets another.
function ticketFor(scanned) {
  const [ticket, itsCode] = (memory.get("ticket") ?? "").split(" ");
  if (itsCode === scanned) return ticket;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const made = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  memory.set("ticket", `${made} ${scanned}`);
  return made;
}

class Table {
  // `describe` gives the rest of the first message. `hear` gets bytes, or a list from the table.
  constructor(describe, hear) {
    Object.assign(this, { describe, hear, socket: null, failures: 0, dueAt: 0, isOver: false });
    this.code = history.state; // this tab's own, which outlasts a reload even without storage
    this.ticket = ticketFor(location.hash.slice(1));
    byId("come-back").addEventListener("click", () => this.connect());
    addEventListener("hashchange", () => location.reload());
    addEventListener("online", () => this.check());
    document.addEventListener("visibilitychange", () => this.check());
    setInterval(() => this.check(), RETRIES[0]);
    this.check();
  }

  // Returns whether it was sent.
  send(text) {
    const isOpen = this.socket?.readyState === RealSocket.OPEN;
    if (isOpen) this.socket.send(text);
    return isOpen;
  }

  // A phone that was locked, or has changed its network, may hold a socket that is long dead.
  // A hidden page waits, or it would take the seat from the one that is being looked at.
  check() {
    if (this.isOver || document.hidden || Date.now() < this.dueAt) return;
    if (this.socket) this.lose();
    else this.connect();
  }

  connect() {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.socket?.close();
    const socket = (this.socket = new RealSocket(address));
    Object.assign(this, { isOver: false, dueAt: Date.now() + SILENCE });
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      const codes = [location.hash.slice(1), this.code, memory.get("code")].filter(Boolean);
      const language = document.documentElement.lang;
      socket.send(JSON.stringify(["hello", { codes, ticket: this.ticket, language, ...this.describe() }]));
    };
    socket.onmessage = ({ data }) => socket === this.socket && this.take(data);
    socket.onclose = () => socket === this.socket && this.lose();
  }

  take(data) {
    const message = typeof data === "string" ? JSON.parse(data) : data;
    this.dueAt = Date.now() + SILENCE;
    if (message[0] === "end") {
      const { sentence, comesBack } = message[1];
      this.isOver = !comesBack;
      this.tell(comesBack ? words.gone : sentence);
      return;
    }
    this.failures = 0;
    this.tell("");
    if (message[0] === "code") this.keep(message[1]);
    else this.hear(message);
  }

  keep(code) {
    this.code = code;
    history.replaceState(code, "");
    memory.set("code", code);
  }

  lose() {
    this.socket.close();
    this.socket = null;
    if (this.isOver) return;
    // One drop is no news. Nor can the page tell a host that has crashed from a lost network.
    if (this.failures > 0 && byId("sentence").textContent !== words.gone) this.tell(words.lost);
    this.dueAt = Date.now() + RETRIES[Math.min(this.failures++, RETRIES.length - 1)];
  }

  tell(sentence) {
    if (byId("sentence").textContent !== sentence) byId("sentence").textContent = sentence;
    byId("notice").hidden = !sentence;
    byId("come-back").hidden = !this.isOver;
  }
}

// A browser makes a sound only once it has been touched.
let speaker = null;
for (const kind of ["pointerup", "keydown"]) {
  addEventListener(kind, () => {
    speaker ??= window.AudioContext && new AudioContext();
    speaker?.resume();
  }, true);
}
document.addEventListener("visibilitychange", () => (document.title = "Hole Cards"));

function ring() {
  if (document.hidden) document.title = `${words.yourTurn} Hole Cards`;
  if (!speaker) return;
  navigator.vibrate?.(120);
  const [tone, volume] = [speaker.createOscillator(), speaker.createGain()];
  tone.frequency.value = 880;
  volume.gain.setValueAtTime(0.15, speaker.currentTime);
  volume.gain.exponentialRampToValueAtTime(0.001, speaker.currentTime + 0.4);
  tone.connect(volume).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + 0.4);
}
