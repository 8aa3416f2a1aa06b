// The −/+ grid without a round trip for each press. armies/forms/grid.py does the same on the
// server, which has the last word. Other scripts follow it through the form's "input" events.
const form = document.querySelector("[data-grid]");
const all = (selector, root = form) => [...root.querySelectorAll(selector)];
const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
const rows = all(".grid-row");

const isCount = (input) => /^\s*\+?(\d{0,7}|\d{1,3}([\s,.'’_]\d{3}){1,2})\s*$/.test(input.value);
const count = (input) => (isCount(input) ? Number(input.value.replace(/\D/g, "")) : 0);
const set = (input, value) => (input.value = value || "");
const limit = (row) => Number(row.dataset.limit);
const placed = (row) => sum(all("input", row), count);
const rest = (row) => limit(row) - placed(row);
const written = (number) => number.toLocaleString(document.documentElement.lang).replace("-", "−");

function room(row) {
  if (!("gold" in form.dataset)) return rest(row);
  const left = form.dataset.gold - sum(rows, (each) => placed(each) * each.dataset.price);
  return Math.min(rest(row), Math.floor(left / row.dataset.price));
}

// Warriors come from those not placed yet, or with none left, from the fullest column.
function move(input, step, more) {
  const row = input.closest(".grid-row");
  const size = { one: 1, ten: 10, half: Math.ceil(limit(row) / 2), all: limit(row) }[step];
  if (!more) return set(input, Math.max(0, count(input) - size));
  if (room(row) > 0) return set(input, count(input) + Math.min(size, room(row)));
  const [source] = all("input", row).filter((each) => each !== input).sort((a, b) => count(b) - count(a));
  if (!source) return;
  const moving = Math.min(size, count(source));
  set(source, count(source) - moving);
  set(input, count(input) + moving);
}

function fill(share) {
  for (const row of rows) {
    for (const input of all("input", row)) set(input, Math.floor(limit(row) * ({ all: 1, half: 0.5 }[share] ?? 0)));
  }
}

// How many of a row stand in a column, or for "rest", in none.
const inColumn = (row, column) => (column === "rest" ? Math.max(0, rest(row)) : count(form.elements[column + row.dataset.key]));

// A figure for every few warriors. Those already there stay put, so that only newcomers march in.
function drawMuster(muster) {
  const perFigure = Math.ceil(sum(rows, limit) / muster.dataset.figures) || 1;
  rows.forEach((row, place) => {
    const rank = muster.children[place] ?? muster.appendChild(document.createElement("span"));
    const figures = Math.ceil(Math.min(inColumn(row, muster.dataset.of), limit(row)) / perFigure);
    while (rank.children.length > figures) rank.lastChild.remove();
    while (rank.children.length < figures) rank.append(row.querySelector(".unit-art").cloneNode(true));
  });
}

function draw() {
  for (const row of rows) {
    for (const output of all("[data-rest]", row)) output.textContent = written(rest(row));
    row.classList.toggle("done", rest(row) === 0);
    row.classList.toggle("over", rest(row) < 0);
    for (const input of all("input", row)) {
      input.ariaInvalid = !isCount(input) || (rest(row) < 0 && count(input) > 0);
      input.parentElement.style.setProperty("--share", Math.min(1, count(input) / (limit(row) || 1)));
    }
  }
  for (const total of all("[data-sum]")) {
    const { sum: stat, of: column, from } = total.dataset;
    const value = sum(rows, (row) => inColumn(row, column) * (row.dataset[stat] ?? 1));
    total.textContent = written(from ? from - value : value);
  }
  all(".muster").forEach(drawMuster);
  if (rows.some((row) => room(row) < 0)) form.dataset.state = "over";
  else form.dataset.state = !rows.some(placed) ? "none" : rows.some(rest) ? "some" : "all";
}

const changed = () => form.dispatchEvent(new Event("input", { bubbles: true }));
form.addEventListener("input", draw);

form.addEventListener("submit", (event) => {
  if (event.submitter?.name !== "press") return;
  event.preventDefault();
  const [action, subject] = event.submitter.value.split(/\.(.*)/);
  if (action === "fill") fill(subject);
  if (["more", "fewer"].includes(action)) move(form.elements[subject], form.elements.step.value, action === "more");
  form.dispatchEvent(new CustomEvent("grid:press", { detail: { action, subject, button: event.submitter, rows, count } }));
  changed();
});

form.addEventListener("keydown", (event) => {
  const step = { ArrowUp: "one", ArrowDown: "one", PageUp: "half", PageDown: "half" }[event.key];
  if (!step || !event.target.matches(".cell input")) return;
  event.preventDefault();
  move(event.target, event.shiftKey ? "all" : step, event.key.endsWith("Up"));
  changed();
});

// The second half of a double tap on a link to this page must not attack, merge or dismiss.
document.addEventListener("click", (click) => click.detail > 1 && click.preventDefault(), { capture: true, once: true });

// A tapped number is typed over.
form.addEventListener("focusin", ({ target }) => target.matches(".cell input") && target.select());

// The keys above do the buttons' work, which spares a keyboard two stops in three.
for (const button of all(".cell button")) button.tabIndex = -1;

// Where a draft is no secret it goes in the address, so that Back and a reload keep it.
if (form.dataset.grid === "in-address") {
  let timer;
  form.addEventListener("input", () => {
    const url = new URL(form.action);
    for (const field of all("input:not([type=hidden], [type=radio]), :checked")) url.searchParams.set(field.name, field.value);
    form.dataset.draft = url.searchParams;
    const counts = new URLSearchParams([...url.searchParams].filter(([name]) => name !== "step"));
    for (const link of all("[data-with-draft]")) link.search = counts;
    // Safari limits how often the address may change.
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", url), 300);
  });
  form.addEventListener("submit", (event) => {
    if (event.defaultPrevented || !timer) return;
    clearTimeout(timer);
    history.replaceState(null, "", `?${form.dataset.draft}`);
  });
}

draw();
