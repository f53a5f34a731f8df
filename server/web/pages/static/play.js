// The play page: lines down, lines up. It knows nothing of any game.
import { byId, make } from "./dom.js";
import { History } from "./history.js";
import { Link } from "./link.js";
import { Log } from "./log.js";

/** @import { Choice, Completions, Ending, News, Prompt } from "./link.js" */

/** One more than the server takes, so that it says why and need not read it all. */
const TOO_LONG = 4097;

const lineInput = byId("line", HTMLInputElement);
const secretInput = byId("secret", HTMLInputElement);
const label = byId("label", HTMLLabelElement);
const choices = byId("choices", HTMLElement);
const status = byId("status", HTMLElement);
const nameButton = byId("name", HTMLButtonElement);
const leaveButton = byId("leave", HTMLButtonElement);
const recallButton = byId("recall", HTMLButtonElement);

/** On a touch screen, focus raises a keyboard over half the game. */
const touch = matchMedia("(pointer: coarse)").matches;

/** @type {Prompt} */
let prompt = { label: "" };
/** The match that a new socket asks to join, since a lost link gives up a seat and misses the final table. */
let match = document.body.dataset.join ?? "";
let shownChoices = "";
let completionTimer = 0;
/** Whether the completions on their way were asked for with Tab. */
let tabbed = false;
/** The text that Tab could add nothing to, and so moves on from. */
let exhausted = "";

const typedLines = new History();
const log = new Log(byId("log", HTMLElement), runCommand);
const link = new Link({
  query: () => ({ columns: String(log.columns()), join: match }),
  heard,
  lost,
});

function input() {
  return prompt.secret ? secretInput : lineInput;
}

/** @param {News[]} news */
function heard(news) {
  for (const item of news) {
    if (item.line) log.add(item.line);
    if (item.prompt) ask(item.prompt);
    if (item.prompt && !item.prompt.nested) bookmark(item.prompt.match ?? "");
    if (item.discard) lineInput.value = "";
    if (item.completions) complete(item.completions);
    if (item.name) {
      nameButton.textContent = item.name;
      nameButton.hidden = false;
    }
  }
  log.follow();
}

/**
 * Keeps the address in step with the match, so that a reload joins it too.
 * @param {string} code
 */
function bookmark(code) {
  if (code === match) return;
  match = code;
  // The base is relative to the address, which is about to change.
  document.querySelector("base")?.setAttribute("href", document.baseURI);
  history.replaceState(null, "", code ? `join/${code}` : "./");
}

/** @param {Ending} end */
function lost(end) {
  secretInput.value = "";
  ask({ label: "not connected" });
  status.textContent = end.retry ? (end.why ?? "Connection lost. Reconnecting…") : "You have left the server.";
  if (!end.retry) offer([{ line: "", label: "Connect again" }], () => link.connect());
}

/** @param {Prompt} next */
function ask(next) {
  const typing = document.activeElement === input();
  const changed = Boolean(next.secret) !== Boolean(prompt.secret);
  prompt = next;
  status.textContent = "";
  label.textContent = `${prompt.label}>`;
  label.htmlFor = input().id;
  secretInput.hidden = !prompt.secret;
  lineInput.hidden = recallButton.hidden = Boolean(prompt.secret);
  leaveButton.hidden = !prompt.nested;
  if (changed) {
    secretInput.value = "";
    if (typing || prompt.secret) input().focus();
  }
  offerChoices();
}

function offerChoices() {
  offer(prompt.choices ?? [], (line) => {
    // A second tap must not answer a question that has not been seen.
    if (!choices.classList.contains("spent") && send(line)) choices.classList.add("spent");
  });
}

/**
 * Shows buttons. If they are the same as before they stay, and so does the focus.
 * @param {Choice[]} offered
 * @param {(line: string) => void} chosen
 */
function offer(offered, chosen) {
  choices.classList.remove("spent");
  choices.onclick = ({ target }) => {
    if (target instanceof HTMLButtonElement) chosen(target.value);
  };
  if (JSON.stringify(offered) === shownChoices) return;
  shownChoices = JSON.stringify(offered);
  const focused = choices.contains(document.activeElement);
  const buttons = offered.map(({ line, label, style }) => Object.assign(make("button", style, label ?? line), { value: line }));
  choices.replaceChildren(...buttons);
  choices.scrollTop = 0;
  if (focused && !touch) input().focus();
}

/**
 * Sends a line, and reports whether it could.
 * @param {string} line
 */
function send(line) {
  if (!link.send({ line: line.slice(0, TOO_LONG) })) return false;
  log.echo(prompt.label, prompt.secret ? "" : line.slice(0, TOO_LONG));
  disarmLeave();
  return true;
}

/** @param {string} line */
function submit(line) {
  if (!send(line)) return;
  if (!prompt.secret && !prompt.verbatim) typedLines.add(line);
  input().value = exhausted = "";
}

/**
 * Runs a command that was tapped or, if it has blanks as in "name NEW", starts typing it.
 * @param {string} command
 */
function runCommand(command) {
  if (prompt.secret || prompt.verbatim) return;
  const isAnswer = prompt.choices?.some(({ line }) => line === command);
  const line = prompt.nested && !isAnswer && !command.startsWith("/") ? `/${command}` : command;
  const blank = /^\/?(join|watch) (?!CODE)[A-Z]{4}$/.test(line) ? -1 : line.search(/ (\[|[A-Z]{2,}\b|\S*\|)/);
  if (blank < 0) {
    send(line);
    return;
  }
  lineInput.value = line.slice(0, blank + 1);
  lineInput.focus();
}

/** @param {Completions} completions */
function complete({ typed, lines = [] }) {
  if (typed !== lineInput.value) return;
  const first = lines[0];
  if (tabbed && first !== undefined) {
    let shared = first;
    while (!lines.every((line) => line.startsWith(shared))) shared = shared.slice(0, -1);
    if (shared.length >= typed.length) lineInput.value = lines.length === 1 ? `${shared} ` : shared;
  }
  if (tabbed && lineInput.value === typed) exhausted = typed;
  if (lines.length === 0 || (tabbed && lines.length === 1)) {
    offerChoices();
    return;
  }
  offer(lines.map((line) => ({ line, style: "dim" })), (line) => {
    lineInput.value = `${line} `;
    lineInput.focus();
    suggest();
  });
}

/** Offers completions as buttons once typing pauses, since a phone has no Tab. */
function suggest() {
  clearTimeout(completionTimer);
  if (!lineInput.value) offerChoices();
  completionTimer = setTimeout(() => {
    tabbed = false;
    const typed = lineInput.value.slice(0, TOO_LONG);
    if (typed && (!prompt.nested || typed.startsWith("/"))) link.send({ complete: typed });
  }, 200);
}

/** @param {number} step */
function recall(step) {
  lineInput.value = typedLines.move(step, lineInput.value);
}

function disarmLeave() {
  leaveButton.classList.remove("sure");
  leaveButton.textContent = "Leave";
}

byId("entry", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  submit(input().value);
});

// A button that took the focus would put a phone's keyboard away after every word.
for (const button of [byId("send", HTMLButtonElement), recallButton]) {
  button.addEventListener("mousedown", (event) => event.preventDefault());
}

lineInput.addEventListener("input", suggest);

lineInput.addEventListener("keydown", (event) => {
  const typed = lineInput.value;
  if (event.isComposing) return;
  if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    recall(event.key === "ArrowUp" ? -1 : 1);
  } else if (event.key === "Tab" && !event.shiftKey && typed && typed !== exhausted && !prompt.verbatim) {
    clearTimeout(completionTimer);
    tabbed = link.send({ complete: typed.slice(0, TOO_LONG) });
    if (!tabbed) return;
  } else {
    return;
  }
  event.preventDefault();
});

// An input would run the lines of a paste together.
lineInput.addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text") ?? "";
  if (!/[\r\n]/.test(pasted)) return;
  event.preventDefault();
  const { value, selectionStart, selectionEnd } = lineInput;
  const lines = (value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0)).split(/\r\n|\r|\n/);
  const rest = lines.pop() ?? "";
  lines.forEach(submit);
  lineInput.value = rest;
});

// Leaving gives a game up, so it takes two taps.
leaveButton.addEventListener("click", () => {
  if (leaveButton.classList.toggle("sure")) {
    leaveButton.textContent = "Sure?";
    return;
  }
  disarmLeave();
  link.send({ interrupt: true });
  if (!touch) input().focus();
});
leaveButton.addEventListener("blur", disarmLeave);

nameButton.addEventListener("click", () => runCommand("name NEW"));
recallButton.addEventListener("click", () => recall(-1));

let columns = log.columns();
addEventListener("resize", () => {
  if (columns === log.columns()) return;
  columns = log.columns();
  link.send({ columns });
});

if (!touch) lineInput.focus();
link.connect();
