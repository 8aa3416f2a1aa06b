// The time until the next daily deal. The server says how long, as this clock may be wrong.
"use strict";

const countdown = document.getElementById("countdown");
const midnight = Date.now() + 1000 * countdown?.dataset.seconds;

function tick() {
  const left = midnight - Date.now();
  countdown.closest("div").hidden = left <= 0;
  document.querySelector("#new-day p").hidden = left > 0;
  if (left <= 0) return;
  countdown.textContent = new Date(left).toISOString().slice(11, 19);
  setTimeout(tick, left % 1000 || 1000);
}
if (countdown) tick();
