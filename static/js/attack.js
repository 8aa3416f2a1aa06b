// Keeps the attack page's address, its ticked rule set and its odds telling one story.
"use strict";

// A rule set that the player ticked outlasts new odds. One that was only advised doesn't.
let ticked = null;

function writeInAddress(name, value) {
  const url = new URL(document.getElementById("attack").action);
  url.search = location.search;
  url.searchParams.delete("shown");
  url.searchParams.set(name, value);
  if (!ticked) url.searchParams.delete("rules");
  history.replaceState(null, "", url);
}

document.addEventListener("change", ({ target }) => {
  if (target.name === "rules") ticked = target.value;
  if (["army", "rules"].includes(target.name)) writeInAddress(target.name, target.value);
});

document.addEventListener("htmx:afterSwap", () => {
  const radio = document.querySelector(`#attack [name=rules][value="${ticked}"]`);
  if (radio) radio.checked = true;
});

// Enter would only load the same odds again, and lose the focus.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.name === "rules") event.preventDefault();
});
