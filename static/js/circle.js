// Conveniences for the pages of circles.
const zone = document.querySelector("input[name=time_zone]");
if (zone) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

// A page that is out of sight asks for no news.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && "polls" in event.target.dataset) event.preventDefault();
});

// News leaves unfolded what the reader has unfolded, and keeps their place.
const chosen = {};
let focused = null;
document.addEventListener("click", ({ target }) => {
  const details = target.closest("summary")?.parentElement;
  if (details?.id) chosen[details.id] = !details.open;
});
document.addEventListener("htmx:beforeSwap", () => {
  focused = document.activeElement.closest("details[id]")?.id;
});
document.addEventListener("htmx:afterSwap", () => {
  for (const details of document.querySelectorAll(".circle details[id]")) {
    details.open = chosen[details.id] ?? details.open;
    if (details.id === focused) details.firstElementChild.focus({ preventScroll: true });
  }
});
