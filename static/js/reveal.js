// Turns a war's fronts over one at a time, the first time that this tab sees it.
const reveal = document.querySelector(".reveal");
const cards = [...reveal.querySelectorAll(".front-cards li")];
const fronts = [...reveal.querySelectorAll(".front")];
const seenKey = `seen ${reveal.dataset.address}`;
const TIME_TO_LOOK = 500;
let current = -1;
let shownAt = performance.now();

const playbackOf = (front) => front.querySelector("battle-playback");
const announce = (element) => (document.getElementById("announcer").textContent = element.textContent);

async function turnOver(place) {
  current = place;
  fronts.forEach((front, each) => front.classList.toggle("current", each === place));
  cards[place].classList.add("turned");
  reveal.querySelector(".front-cards").scrollIntoView();
  const playback = playbackOf(fronts[place]);
  if (!playback) return decide();
  await customElements.whenDefined("battle-playback");
  if (current === place && !cards[place].classList.contains("decided")) playback.play();
}

function decide() {
  cards[current].classList.add("decided");
  fronts[current].classList.add("decided");
  const why = fronts[current].querySelector(".why p");
  announce(why);
  why.scrollIntoView({ block: "nearest" });
}

function goOn() {
  if (!cards[current].classList.contains("decided")) {
    playbackOf(fronts[current]).finish?.();
    decide();
  } else if (current < fronts.length - 1) {
    turnOver(current + 1);
  } else {
    end();
    shownAt = performance.now();
    const heading = reveal.querySelector("h1");
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    announce(heading.querySelector(".at-the-end"));
    scrollTo(0, 0);
  }
}

function end() {
  reveal.dataset.stage = "ended";
  if (current >= 0) for (const front of fronts) playbackOf(front)?.finish?.();
  sessionStorage.setItem(seenKey, "");
}

// The second tap of a double one, on Seal or on the last "Go on", lands on what came next.
reveal.addEventListener("click", (event) => {
  if (!event.detail || event.timeStamp - shownAt > TIME_TO_LOOK) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

reveal.addEventListener("playback:ended", ({ target }) => {
  if (reveal.dataset.stage === "turning" && fronts[current].contains(target)) decide();
});
reveal.querySelector('[data-action="next"]').addEventListener("click", goOn);
reveal.querySelector('[data-action="all"]').addEventListener("click", () => {
  current = fronts.length - 1;
  decide();
  goOn();
});

// The show would scroll away from a refusal, such as that of a plan sealed too late.
if (seenKey in sessionStorage || location.hash || document.querySelector("#messages .error")) {
  end();
} else {
  reveal.dataset.stage = "turning";
  turnOver(0);
}
