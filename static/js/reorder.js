// Dragging in the melee order. Its arrow buttons do the same by keyboard and without scripts.
"use strict";

const orderOf = (list) => [...list.children].map((item) => item.dataset.key).join(",");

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
    const form = list.closest("form");
    const order = orderOf(list);
    if (order !== before) htmx.ajax("POST", form.action, { source: form, values: { order } });
  }
  document.addEventListener("pointerup", drop, { signal: drag.signal });
  document.addEventListener("pointercancel", drop, { signal: drag.signal });
});

// An arrow that has just reached the end of the line is disabled, so its twin takes the focus.
let pressed = null;
document.addEventListener("htmx:beforeRequest", () => (pressed = document.activeElement?.id));
document.addEventListener("htmx:afterSettle", () => {
  const arrow = pressed && document.getElementById(pressed);
  if (arrow?.disabled) document.getElementById(arrow.dataset.twin).focus();
});
