// The odds follow the grid. Until the new ones come, the old ones are not shown as true.
const form = document.querySelector("[data-odds]");
const odds = () => document.getElementById("odds");
let timer;

// htmx would add the fields of a form that asked, the token among them, to the address.
const asker = document.body.appendChild(document.createElement("span"));

// A request that is overtaken is aborted. site.js tells of one that fails.
function ask() {
  clearTimeout(timer);
  const address = `${form.dataset.odds}?${form.dataset.draft}`;
  htmx.ajax("GET", address, { source: asker, target: "#odds", swap: "outerHTML" }).catch(() => {});
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "step") return;
  odds().classList.add("stale");
  htmx.trigger(asker, "htmx:abort");
  clearTimeout(timer);
  timer = setTimeout(ask, 120);
});

// Nobody attacks on odds that weren't shown. The press asks for them again, in case they failed.
form.addEventListener("click", (event) => {
  if (event.target.name !== "rules" || !odds().classList.contains("stale")) return;
  event.preventDefault();
  if (!asker.classList.contains("htmx-request")) ask();
});

document.addEventListener("htmx:afterSwap", () => {
  const chances = [...odds().querySelectorAll(".ground, .chance")].map((each) => each.innerText);
  document.getElementById("announcer").textContent = chances.join(" ");
});
