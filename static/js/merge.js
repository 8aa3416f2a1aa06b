// The army merged into can't also join.
"use strict";

const into = document.querySelector("select[name=into]");

function hideMergeTarget() {
  for (const box of into.form.querySelectorAll("[name=armies]")) {
    box.closest(".form-check").hidden = box.disabled = box.value === into.value;
  }
}

if (into) {
  into.addEventListener("change", hideMergeTarget);
  hideMergeTarget();
}
