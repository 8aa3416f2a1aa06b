// Keys, taps, focus and sounds for any `.board` inside a #play that htmx swaps whole.
//   data-key    on a button, link or checkbox: the key that presses it
//   data-turn   on the board: changes whenever new cards appear
//   data-event  on the board: what the last move did, as senses.js names it
//   data-halt   on a refusal; data-focus on what takes the focus
"use strict";

// A card keeps its key for the whole turn. So presses made while an answer is on its way wait in
// order, and are forgotten once there is something new to look at: a deal, a refusal, a failure.
const waiting = [];
let sent = null;
let lastKey = null;
let lastTap = null;
let held = null;
let news = null;
let perform = null;

const TIME_TO_LOOK = 400;
const SLOW_ANSWER = 250;
const find = (selector) => document.querySelector(`#play ${selector}`);
const controlFor = (key) => find(`[data-key="${key}"]`);
const isOff = (control) => !control || control.matches(":disabled, [aria-disabled]");

// Letters are matched as typed where they are Latin, and by position on other layouts.
function keyName({ code, key, shiftKey }) {
  const digit = /^Digit(\d)$/.exec(code)?.[1] ?? /^\d$/.exec(key)?.[0];
  if (digit) return shiftKey ? `Shift+${digit}` : digit;
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return /^Key(.)$/.exec(code)?.[1] ?? { ы: "S", г: "U", р: "H" }[key.toLowerCase()] ?? /^\w+$/.exec(key)?.[0];
}

// Unlike a disabled button, this one can hold the focus, and hears a tap.
function soften(control) {
  if (!control?.disabled) return;
  control.disabled = false;
  control.setAttribute("aria-disabled", "true");
}

function enqueue(key) {
  const isRepeat = key === (waiting.at(-1) ?? sent.key);
  if (isRepeat && !/^(U|Arrow)/.test(key) && controlFor(key)?.type !== "checkbox") return;
  waiting.push(key);
  controlFor(key)?.classList.add("chosen");
}

// Whether a press was meant for the table as it was a moment ago.
function cameTooSoon({ isTrusted, pointerType, detail, x, y, timeStamp }) {
  if (!news || !isTrusted || timeStamp - news.at > TIME_TO_LOOK) return false;
  const isSecondTap = (detail || pointerType) && lastTap && timeStamp - lastTap.timeStamp < TIME_TO_LOOK;
  if (!news.wasLate && !(isSecondTap && Math.hypot(x - lastTap.x, y - lastTap.y) < 30)) return false;
  // The rest of a run of presses goes with it.
  news.at = timeStamp;
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input:not([type=checkbox]), textarea")) return;
  const key = keyName(event);
  const control = controlFor(key);
  // A key held down must not play on through cards that the player hasn't seen.
  if (event.repeat && event.target.closest("#play form") && (control || event.key === "Enter")) {
    return event.preventDefault();
  }
  // In the log, the arrows scroll. An empty place may have its card back by the time of its turn.
  if (event.target.matches(".log") && /^(Arrow|Home|End)/.test(key)) return;
  if (!control && !(sent && /^(Shift\+)?\d$/.test(key))) return;
  event.preventDefault();
  if ((event.repeat && (sent || control.form)) || cameTooSoon(event)) return;
  if (sent) enqueue(key);
  else if (!isOff(control)) control.click();
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("#play")) return;
  const control = event.target.closest("[data-key]");
  const tooSoon = cameTooSoon(event) || (news && event.detail > 1);
  if (event.detail) lastTap = event;
  if (tooSoon || (control && (sent || isOff(control)))) {
    event.preventDefault();
    event.stopPropagation();
    if (sent && !tooSoon) enqueue(control.dataset.key);
  } else if (control) {
    lastKey = control.dataset.key;
  }
}, true);

// A browser sends no click if an answer replaces the control between the button's down and up.
document.addEventListener("mousedown", ({ button, target }) => {
  const control = target.closest("#play [data-key]");
  held = control && !button ? { control, turn: find(".board").dataset.turn } : null;
});
document.addEventListener("mouseup", ({ target }) => {
  const control = target.closest("#play [data-key]");
  const wasReplaced = held && !held.control.isConnected && held.control.dataset.key === control?.dataset.key;
  if (wasReplaced && held.turn === find(".board").dataset.turn && !find("[data-halt]")) control.click();
  held = null;
});

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.target.id !== "play") return;
  sent = { key: lastKey, at: performance.now(), turn: find(".board").dataset.turn };
  news = null;
  for (const key of [lastKey, ...waiting]) controlFor(key)?.classList.add("chosen");
  soften(controlFor("U"));
  document.head.append(document.getElementById("later")?.content ?? "");
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful || detail.target.id !== "play") return;
  sent = null;
  waiting.length = 0;
  news = { at: performance.now(), wasLate: true };
  for (const each of document.querySelectorAll(".chosen")) each.classList.remove("chosen");
});

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target.id !== "play") return;
  // The lesson, replays and puzzles keep their step in the address, for reloads and the language switch.
  const address = target.dataset.address ?? (detail.requestConfig.verb === "get" && detail.xhr.responseURL);
  if (address) history.replaceState(null, "", address);
  const { turn } = find(".board").dataset;
  if (turn !== sent.turn || find("[data-halt]")) {
    const at = performance.now();
    news = { at, wasLate: at - sent.at > SLOW_ANSWER };
    waiting.length = 0;
    // Only now, as it moves the board.
    document.getElementById("messages").replaceChildren();
  }
  if (turn && turn === sent.turn) {
    for (const slot of target.querySelectorAll(".dealt")) slot.classList.remove("dealt");
  }
  moveFocus();
  if (!/^[HU]$/.test(lastKey) && !find("[data-halt]")) perform?.(find(".board"));
});

// htmx binds a new table a moment after it appears.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "play") return;
  sent = null;
  while (!sent && waiting.length) {
    const next = controlFor(waiting.shift());
    if (!isOff(next)) next.click();
  }
});

// After a card, the next card. After any other button, the same one, even if it is now off.
function moveFocus() {
  const place = /\d/.exec(lastKey)?.[0];
  const cards = [...document.querySelectorAll("#play button.card:enabled")];
  const next =
    find("[data-focus]") ??
    (place ? null : controlFor(lastKey)) ??
    cards.find((card) => card.dataset.key >= place) ??
    cards[0] ??
    find("[data-key]:not(:disabled)");
  soften(next);
  next?.focus({ preventScroll: true });
}

// Sound and vibration are off, and their script is not fetched, until one is chosen.
const senses = document.getElementById("senses");
const loadSenses = async () => (perform = (await import(senses.dataset.script)).perform);
senses.hidden = false;
senses.lastElementChild.hidden = !navigator.vibrate;
senses.onchange = async ({ target }) => {
  (await loadSenses())();
  localStorage[target.name] = target.checked;
};
// A browser that blocks cookies refuses storage too, and these then stay off.
try {
  for (const box of senses.querySelectorAll("input")) box.checked = localStorage[box.name] === "true";
} catch {}
if (senses.querySelector(":checked")) loadSenses();
