// A report plays first and tells its outcome after. One already seen opens on the outcome.
const report = document.querySelector(".report");
const playback = report.querySelector("battle-playback");
const outcome = report.querySelector(".outcome");
const seenKey = `seen ${report.dataset.token}`;
let wasSkipped = false;

playback.addEventListener("click", () => (wasSkipped = true), { capture: true });

report.addEventListener("playback:ended", () => {
  sessionStorage.setItem(seenKey, "");
  if (report.dataset.ended) return;
  report.dataset.ended = "now";
  document.getElementById("announcer").textContent = outcome.querySelector("h1").textContent;
  // A finger may still be on the controls, which must stay where they are.
  if (!wasSkipped && !matchMedia("(prefers-reduced-motion)").matches) outcome.scrollIntoView({ block: "nearest", behavior: "smooth" });
});

if (seenKey in sessionStorage) report.dataset.ended = "at-once";
await customElements.whenDefined("battle-playback");
if (report.dataset.ended) playback.finish();
else playback.play();
