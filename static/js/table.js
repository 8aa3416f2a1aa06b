// The card table's keys and focus.
"use strict";

// Letters are matched as typed where they are Latin, and by position on other layouts.
function keyName({ code, key, shiftKey }) {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1] ?? /^\d$/.exec(key)?.[0];
  if (digit) return shiftKey ? `Shift+${digit}` : digit;
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return code.replace(/^Key/, "") || { ы: "S", г: "U", р: "H" }[key.toLowerCase()];
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, .log")) return;
  const name = keyName(event);
  const control = [...document.querySelectorAll("#play [data-key]")].find((each) => each.dataset.key === name);
  // A key held down must not play on through cards that the player hasn't seen.
  if (event.repeat && event.target.closest("#play form") && (control || ["Enter", "Space"].includes(name))) {
    return event.preventDefault();
  }
  if (!control || control.disabled || (event.repeat && control.form)) return;
  event.preventDefault();
  control.focus({ preventScroll: true });
  control.click();
});

// Nor may the second half of a double click land on a card dealt in between.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#play form button")) event.preventDefault();
}, true);

let lastKey = null;

document.addEventListener("htmx:beforeRequest", () => {
  lastKey = document.activeElement?.dataset.key ?? lastKey;
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  // The lesson and replays keep their step in the address, for reloads and the language switch.
  if (detail.requestConfig.verb === "get") history.replaceState(null, "", detail.xhr.responseURL);
  const play = document.getElementById("play");
  const controls = [...play.querySelectorAll("[data-key]:not(:disabled)")];
  const cards = controls.filter((each) => each.matches(".card"));
  const place = /\d/.exec(lastKey)?.[0];
  const next =
    play.querySelector("[data-focus], button.pointed-at") ??
    cards.find((card) => card.dataset.key >= place) ??
    cards[0] ??
    controls.find((each) => each.dataset.key === lastKey) ??
    controls[0];
  next?.focus({ preventScroll: true });
  document.getElementById("messages").replaceChildren();
});
