// The melee order. The list on the screen changes at once, and is then saved, one request at a time.
"use strict";

const orderOf = (list) => [...list.children].map((item) => item.dataset.key).join(",");
let unsaved = null;

function save(list) {
  for (const item of list.children) {
    item.querySelector(".up").disabled = !item.previousElementSibling;
    item.querySelector(".down").disabled = !item.nextElementSibling;
  }
  const names = [...list.querySelectorAll("b")].map((name, index) => `${index + 1}. ${name.textContent}`);
  document.getElementById("announcer").textContent = names.join(" ");
  unsaved = list;
  htmx.trigger(list.closest("form"), "reordered");
}

document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  const list = target.querySelector("[data-reorder]");
  if (list) detail.parameters.order = orderOf(list);
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (unsaved && detail.successful && detail.requestConfig.parameters.order === orderOf(unsaved)) unsaved = null;
});

// Leaving the page must not lose an order that is still waiting for its turn.
addEventListener("pagehide", () => {
  if (!unsaved?.isConnected) return;
  const form = unsaved.closest("form");
  const data = new URLSearchParams(new FormData(form));
  data.set("order", orderOf(unsaved));
  navigator.sendBeacon(form.getAttribute("hx-post"), data);
});

document.addEventListener("click", (click) => {
  const arrow = click.target.closest("[data-reorder] .arrow");
  if (!arrow) return;
  click.preventDefault();
  // The neighbour moves, so that the arrow keeps the focus.
  const item = arrow.closest("li");
  if (arrow.matches(".up")) item.after(item.previousElementSibling);
  else item.before(item.nextElementSibling);
  save(item.parentElement);
  if (arrow.disabled) item.querySelector(".arrow:enabled").focus();
});

document.addEventListener("pointerdown", (down) => {
  const item = down.target.closest("[data-reorder] > li");
  // A finger drags by the picture only, so that the list doesn't trap scrolling.
  const isHandle = down.pointerType === "mouse" ? !down.target.closest("button") : down.target.closest(".grip");
  if (!item || !isHandle || down.button !== 0) return;
  const list = item.parentElement;
  const before = orderOf(list);
  const drag = new AbortController();
  item.classList.add("dragged");

  document.addEventListener("pointermove", ({ clientY }) => {
    // The others move round the dragged item, as moving it would end a touch.
    const { previousElementSibling: above, nextElementSibling: below } = item;
    if (above && clientY < above.getBoundingClientRect().bottom) item.after(above);
    else if (below && clientY > below.getBoundingClientRect().top) item.before(below);
  }, { signal: drag.signal });

  function drop() {
    drag.abort();
    item.classList.remove("dragged");
    if (orderOf(list) !== before) save(list);
  }
  document.addEventListener("pointerup", drop, { signal: drag.signal });
  document.addEventListener("pointercancel", drop, { signal: drag.signal });
});
