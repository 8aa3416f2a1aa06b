// Turns a round's cards from the last place up. The first two turn together, or the second would
// give the winner away.
const showdown = document.querySelector(".showdown");
const cards = [...showdown.querySelectorAll(".hand-of-results li")];
const heading = showdown.querySelector("h1");
const caption = heading.querySelector(".until-the-end");
const button = (action) => showdown.querySelector(`[data-action="${action}"]`);
const FINALISTS = 2;
const DRUM_ROLL_MS = 1100;
let faceDown = [];
let drumRoll = null;

// The plan was sealed, so the draft that the planner kept of it goes.
sessionStorage.removeItem(`plan ${showdown.dataset.plan}`);

function say(text) {
  caption.textContent = document.getElementById("announcer").textContent = text;
}

function begin() {
  faceDown = [...cards];
  for (const card of cards) {
    card.classList.remove("turned");
    card.inert = true;
  }
  showdown.dataset.stage = "turning";
  say((cards.length === FINALISTS && caption.dataset.question) || caption.dataset.first);
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function turn() {
  if (showdown.dataset.stage !== "turning" || drumRoll) return;
  if (faceDown.length > FINALISTS) {
    const card = faceDown.pop();
    card.classList.add("turned");
    navigator.vibrate?.(15);
    say(faceDown.length === FINALISTS ? caption.dataset.question : card.dataset.told);
  } else {
    for (const card of faceDown) card.classList.add("trembling");
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    drumRoll = setTimeout(end, isCalm ? 0 : DRUM_ROLL_MS);
  }
}

function end() {
  clearTimeout(drumRoll);
  drumRoll = null;
  for (const card of cards) {
    card.classList.remove("trembling");
    card.classList.add("turned");
    card.inert = false;
  }
  showdown.dataset.stage = "ended";
  navigator.vibrate?.([20, 60, 20, 60, 60]);
  heading.focus({ preventScroll: true });
}

showdown.querySelector(".hand-of-results").addEventListener("click", turn);
button("turn").addEventListener("click", turn);
button("all").addEventListener("click", end);
if (cards.length) {
  button("again").hidden = false;
  button("again").addEventListener("click", begin);
}
if ("new" in showdown.dataset) begin();
