// Shows on every band what the ticked companies would do. The page came with the odds of all choices.
"use strict";

const companyBoxes = () => [...document.querySelectorAll("#play [name=send]")];

function showOdds() {
  const choice = companyBoxes().reduce((sum, box, place) => sum + (box.checked << place), 0);
  const spoken = [];
  for (const card of document.querySelectorAll("#play [data-odds]")) {
    const [chance, cost, dead, fatal, moved, enemies] = JSON.parse(card.dataset.odds)[choice];
    const preview = card.querySelector(".preview");
    const tone = fatal >= 10 ? "lethal" : chance < 50 ? "harm" : "good";
    preview.className = `preview odds ${tone} ${choice ? "" : "unopposed"}`;
    preview.querySelector("[data-chance]").textContent = chance;
    for (const [name, number] of Object.entries({ cost, dead: fatal ? 0 : dead, fatal })) {
      const part = preview.querySelector(`[data-${name}]`);
      part.hidden = !number;
      part.querySelector("b").textContent = number;
    }
    card.classList.toggle("moved", moved);
    card.querySelectorAll("[data-enemies]").forEach((count, place) => (count.textContent = enemies[place]));
    spoken.push(`${card.querySelector(".pip").innerText} ${card.querySelector(".value").innerText}: ${preview.innerText}`);
  }
  return spoken.join(" ");
}

document.addEventListener("change", ({ target }) => {
  if (target.name === "send") document.getElementById("announcer").textContent = showOdds();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-all]")) {
    const ready = companyBoxes().filter((box) => !box.disabled);
    const tick = ready.some((box) => !box.checked);
    for (const box of ready) box.checked = tick;
    document.getElementById("announcer").textContent = showOdds();
  }
  // A newcomer who taps a band before any company has not chosen to take its whole value.
  if (event.target.closest("[data-odds]") && document.querySelector(".march:has(.untried):not(:has(:checked))")) {
    event.preventDefault();
    const shake = { translate: ["0 0", "0 -8px", "0 0", "0 -4px", "0 0"] };
    if (!matchMedia("(prefers-reduced-motion)").matches) document.querySelector(".companies").animate(shake, 400);
  }
});

// Back may bring a page whose ticks the browser has restored.
addEventListener("pageshow", showOdds);
