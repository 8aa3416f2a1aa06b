// A preview in the balance lab says so when the fields no longer hold the values that it is for.

let previewed;

function valuesOf(form) {
  const entries = [...new FormData(form)].filter(([, value]) => typeof value === "string");
  return JSON.stringify(entries);
}

function markPreview() {
  const preview = document.getElementById("lab-preview");
  if (!preview?.hasChildNodes()) return;
  const isOutdated = valuesOf(preview.closest("form")) !== previewed;
  preview.classList.toggle("outdated", isOutdated);
  document.getElementById("lab-outdated").hidden = !isOutdated;
}

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  const sent = valuesOf(detail.elt.form);
  detail.xhr.addEventListener("load", () => {
    previewed = sent;
    markPreview();
  });
});
document.addEventListener("htmx:afterSwap", markPreview);
document.addEventListener("input", markPreview);

document.addEventListener("click", ({ target }) => {
  if (!target.matches("#lab-preview [data-price]")) return;
  target.form.elements.price.value = target.dataset.price;
  target.form.querySelector("[hx-target='#lab-preview']").click();
});

// The server would cut off a far larger upload, and the rest of the form with it.

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.maxBytes || !(target.files[0]?.size > target.dataset.maxBytes)) return;
  target.value = "";
  target.setCustomValidity(target.dataset.tooLarge);
  target.reportValidity();
});
