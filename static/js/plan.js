// The planning screen without a round trip for each press. battles/forms/wars.py does the same on
// the server, and has the last word on whether a plan adds up.
const form = document.getElementById("plan");
const storageKey = `plan ${form.dataset.address}`;
// Two players may take turns at one tab, and must not find each other's plans.
const { author } = form.dataset;
const all = (selector, root = form) => [...root.querySelectorAll(selector)];
const count = (input) => (/^\s*\d{1,4}\s*$/.test(input.value) ? Number(input.value) : 0);
const sum = (inputs) => inputs.reduce((total, input) => total + count(input), 0);
const set = (input, value) => (input.value = value || "");
const line = form.querySelector(".melee ol");

// Warriors come from those not placed yet, or with none left, from the fullest front.
function move(input, step, more) {
  const row = input.closest(".type");
  const inputs = all("input", row);
  const total = Number(row.dataset.total);
  const size = { one: 1, half: Math.ceil(total / 2), all: total }[step];
  const left = total - sum(inputs);
  if (!more) return set(input, Math.max(0, count(input) - size));
  if (left > 0) return set(input, count(input) + Math.min(size, left));
  const [source] = inputs.filter((each) => each !== input).sort((a, b) => count(b) - count(a));
  const moving = Math.min(size, count(source));
  set(source, count(source) - moving);
  set(input, count(input) + moving);
}

function sendEarlier(key) {
  const order = form.elements.order.value.split(",");
  const place = order.indexOf(key);
  order.splice(place, 1);
  order.splice(place ? place - 1 : order.length, 0, key);
  form.elements.order.value = order.join(",");
}

function drawTypes() {
  const lefts = all(".type").map((row) => {
    const total = Number(row.dataset.total);
    const left = total - sum(all("input", row));
    row.querySelector(".left b").textContent = String(left).replace("-", "−");
    row.classList.toggle("done", left === 0);
    row.classList.toggle("over", left < 0);
    for (const input of all("input", row)) {
      input.parentElement.style.setProperty("--share", Math.min(1, count(input) / total));
    }
    return left;
  });
  const left = lefts.reduce((total, each) => total + Math.max(0, each), 0);
  const ready = lefts.every((each) => each === 0);
  form.querySelector(".tally b").textContent = left;
  form.querySelector(".tally .some").hidden = left === 0;
  form.querySelector(".tally .none").hidden = !ready;
  form.querySelector(".tally .over").hidden = ready || left > 0;
  form.querySelector(".seal").classList.toggle("quiet", !ready);
}

// A figure for every few warriors. Those already there stay put, so that only newcomers march in.
function drawFronts() {
  for (const head of all(".front-heads li")) {
    const inputs = all(`.cell[data-front="${head.dataset.front}"] input`);
    head.querySelector(".size").textContent = sum(inputs);
    const muster = head.querySelector(".muster");
    inputs.forEach((input, place) => {
      const rank = muster.children[place] ?? muster.appendChild(document.createElement("span"));
      const figures = Math.ceil(count(input) / 4);
      const art = input.closest(".type").querySelector(".unit-art");
      while (rank.children.length > figures) rank.lastChild.remove();
      while (rank.children.length < Math.min(figures, 8)) rank.append(art.cloneNode(true));
    });
  }
}

function drawLine() {
  if (!line) return;
  const focused = document.activeElement;
  form.elements.order.value.split(",").forEach((key, place) => {
    const item = all("li", line).find((each) => each.dataset.type === key);
    if (!item) return;
    if (line.children[place] !== item) line.insertBefore(item, line.children[place]);
    item.classList.toggle("absent", !count(form.elements[`tactical.${key}`]));
  });
  if (line.contains(focused)) focused.focus();
}

function draw() {
  drawTypes();
  drawFronts();
  drawLine();
}

function changed() {
  draw();
  const { csrfmiddlewaretoken, ...draft } = Object.fromEntries(new FormData(form));
  sessionStorage.setItem(storageKey, JSON.stringify({ ...draft, author }));
}

form.addEventListener("input", changed);

form.addEventListener("submit", (event) => {
  if (event.submitter?.matches(".seal")) return;
  event.preventDefault();
  const [action, ...field] = (event.submitter?.value ?? "").split(".");
  if (action === "clear") all(".cell input").forEach((input) => set(input, 0));
  else if (action === "earlier") sendEarlier(field[0]);
  else if (action) move(form.elements[field.join(".")], form.elements.step.value, action === "more");
  changed();
});

form.addEventListener("keydown", (event) => {
  const step = { ArrowUp: "one", ArrowDown: "one", PageUp: "half", PageDown: "half" }[event.key];
  if (!step || !event.target.matches(".cell input")) return;
  event.preventDefault();
  move(event.target, event.shiftKey ? "all" : step, event.key.endsWith("Up"));
  changed();
});

// The keys above do the buttons' work, which spares a keyboard two stops in three.
for (const button of all(".cell button")) button.tabIndex = -1;

// A refused plan, or numbers typed before this script came, are newer than the stored draft.
const fields = all(".cell input");
const isNewer = "refused" in form.dataset || fields.some((each) => each.value !== each.defaultValue);
const stored = JSON.parse(sessionStorage.getItem(storageKey) ?? "{}");
if (!isNewer && stored.author === author && fields.every((each) => each.name in stored)) {
  for (const name of ["step", "order", ...fields.map((each) => each.name)]) {
    form.elements[name].value = stored[name];
  }
}
// Storing an untouched form would undo a press that went to the server before this script came.
if (isNewer) changed();
else draw();
