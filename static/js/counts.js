// Splitting, dismissing and recruiting. A shortcut fills its field at once, and the server only
// previews, so nothing that it sends back can overwrite what has been typed or tapped since.
"use strict";

const counts = document.getElementById("counts");
const rows = [...counts.querySelectorAll(".count-row")];
const fieldOf = (row) => row.querySelector("input");
const costOf = (row) => row.dataset.price * fieldOf(row).value.replace(/[.,]0?0?$|\D/g, "");

const shortcuts = {
  half: (row) => Math.floor(row.dataset.present / 2),
  all: (row) => Number(row.dataset.present),
  most(row) {
    const left = rows.reduce((gold, other) => gold - (other === row ? 0 : costOf(other)), counts.dataset.gold);
    return Math.max(0, Math.floor(left / row.dataset.price));
  },
};

let fruitless = null;

counts.addEventListener("click", (click) => {
  const button = click.target.closest("[name=shortcut]");
  if (!button) return;
  click.preventDefault();
  const [kind] = button.value.split(":");
  const own = button.closest(".count-row");
  for (const row of own ? [own] : rows) fieldOf(row).value = shortcuts[kind](row) || "";
  fieldOf(rows[0]).dispatchEvent(new Event("input", { bubbles: true }));
  // The server says why the gold buys none.
  if (kind === "most" && !fieldOf(own).value) fruitless = button.value;
});

counts.addEventListener("input", () => (fruitless = null));
counts.addEventListener("htmx:configRequest", ({ detail }) => {
  if (fruitless) detail.parameters.shortcut = fruitless;
});

// What is wrong with a number is shown at its field, which itself is left alone.
counts.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) return;
  const page = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  for (const field of rows.map(fieldOf)) {
    const faults = page.getElementById(field.id)?.parentElement.querySelectorAll(".invalid-feedback") ?? [];
    for (const old of field.parentElement.querySelectorAll(".invalid-feedback")) old.remove();
    field.ariaInvalid = field.classList.toggle("is-invalid", faults.length > 0);
    field.after(...faults);
  }
});
