// Plays the still frames of a battle one after another. The server draws every frame and the
// style sheet has the gestures; this only turns the pages and carries things over between them.
//
// <battle-playback> starts when it is scrolled into view or, with `manual`, on play(). finish()
// jumps to the end. On reaching the end it fires a bubbling "playback:ended".

const MARCH = { duration: 650, easing: "ease-in-out" };
const FLIGHT = { duration: 1900, easing: "ease-out" };
const TOLL = { delay: 1050, duration: 800, easing: "ease-out", fill: "backwards" };
const stills = matchMedia("(prefers-reduced-motion: reduce)");
const numbers = new Intl.NumberFormat(document.documentElement.lang);

const transformOf = (part) => {
  const { a, e, f } = part.transform.baseVal.getItem(0).matrix;
  return `translate(${e}px, ${f}px) scale(${a}, 1)`;
};
const timingOf = (part) => {
  if (part.closest(".gauge")) return TOLL;
  return part.matches(".fleeing") ? FLIGHT : MARCH;
};
const numberIn = (text) => Number(text.replace(/\D/g, ""));

// Figures walk, and gauges slide, from where the last frame had them.
function moveParts(before, frame) {
  for (const part of frame.querySelectorAll("[data-part]")) {
    const earlier = before.querySelector(`[data-part="${part.dataset.part}"]`);
    const transform = [transformOf(earlier), transformOf(part)];
    if (transform[0] !== transform[1]) part.animate({ transform }, timingOf(part));
  }
}

// Numbers run on from the last frame's, and stop on the server's own text.
function runCounts(before, frame) {
  const earlier = before.querySelectorAll("[data-count]");
  frame.querySelectorAll("[data-count]").forEach((count, index) => {
    const [from, to] = [earlier[index], count].map((each) => numberIn(each.dataset.count));
    if (from === to) return;
    const clock = count.animate(null, TOLL);
    (function tick() {
      const { progress } = clock.effect.getComputedTiming();
      count.textContent =
        progress === null
          ? count.dataset.count
          : numbers.format(Math.round(from + (to - from) * progress));
      if (progress !== null) requestAnimationFrame(tick);
    })();
  });
}

class BattlePlayback extends HTMLElement {
  #frames;
  #steps;
  #index = 0;
  #watcher = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && this.play(), {
    threshold: 0.6,
  });

  connectedCallback() {
    if (this.#frames) return;
    this.#frames = [...this.querySelectorAll(".frame")];
    this.#steps = [...this.querySelectorAll(".steps > *")];
    for (const count of this.querySelectorAll("[data-count]"))
      count.dataset.count = count.textContent;
    // Only the row of stills scrolls, and needs the focus for it.
    if (!stills.matches) this.querySelector(".frames").removeAttribute("tabindex");
    this.addEventListener("click", ({ target }) => {
      const action = target.closest("[data-action]")?.dataset.action;
      if (!action) return;
      this[action]();
      if (this.dataset.state !== "playing") this.#announce();
    });
    // The bar of the current step is the clock, so the style sheet sets the pace.
    this.querySelector(".steps").addEventListener("animationend", () => this.#advance());
    this.#show(0, "paused");
    if (!this.hasAttribute("manual")) this.#watcher.observe(this.querySelector(".battlefield"));
  }

  play() {
    if (stills.matches) return this.finish();
    this.#watcher.disconnect();
    this.#show(this.#isLast ? 0 : this.#index, "playing");
  }

  pause() {
    this.#stopAt(this.#index);
  }

  toggle() {
    if (this.dataset.state === "playing") this.pause();
    else this.play();
  }

  back() {
    this.#stopAt(Math.max(this.#index - 1, 0));
  }

  forward() {
    if (this.#isLast) return this.finish();
    this.#stopAt(this.#index + 1);
    this.#act();
  }

  finish() {
    this.#stopAt(this.#frames.length - 1);
  }

  get #isLast() {
    return this.#index === this.#frames.length - 1;
  }

  #advance() {
    if (this.#isLast) return this.finish();
    this.#settle();
    this.#show(this.#index + 1, "playing");
    this.#act();
  }

  #stopAt(index) {
    const hadEnded = this.dataset.state === "ended";
    const ends = index === this.#frames.length - 1;
    this.#watcher.disconnect();
    this.#settle();
    this.#show(index, ends ? "ended" : "paused");
    if (ends && !hadEnded) this.dispatchEvent(new Event("playback:ended", { bubbles: true }));
  }

  #show(index, state) {
    this.#index = index;
    this.dataset.state = state;
    for (const row of [this.#frames, this.#steps]) {
      row.forEach((each, place) => each.classList.toggle("current", place === index));
    }
    // Not `disabled`, which would take the focus away from a button that has just been pressed.
    for (const [action, idle] of Object.entries({
      back: index === 0,
      forward: this.#isLast,
      finish: this.#isLast,
    })) {
      this.querySelector(`[data-action="${action}"]`).setAttribute("aria-disabled", idle);
    }
  }

  #act() {
    const [before, frame] = this.#frames.slice(this.#index - 1);
    frame.classList.add("acting");
    moveParts(before, frame);
    runCounts(before, frame);
  }

  // Leaves the current frame as the server drew it.
  #settle() {
    const frame = this.#frames[this.#index];
    frame.classList.remove("acting");
    for (const animation of frame.getAnimations({ subtree: true })) animation.cancel();
    for (const count of frame.querySelectorAll("[data-count]"))
      count.textContent = count.dataset.count;
  }

  #announce() {
    const caption = this.#frames[this.#index].querySelector(".frame-caption");
    this.querySelector("[aria-live]").textContent = caption.textContent;
  }
}

customElements.define("battle-playback", BattlePlayback);
