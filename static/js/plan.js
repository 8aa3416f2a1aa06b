// What the planning screen adds to the grid: the melee order, and a draft that outlasts a reload.
// It runs before grid.js, which then draws what is restored here.
const form = document.getElementById("plan");
const storageKey = `plan ${form.dataset.address}`;
// Two players may take turns at one tab, and must not find each other's plans. But a guest's plan
// stays theirs when they sign in.
const { seat, author } = form.dataset;
const line = form.querySelector(".melee ol");

function sendEarlier(key) {
  const order = form.elements.order.value.split(",");
  const place = order.indexOf(key);
  order.splice(place, 1);
  order.splice(place ? place - 1 : order.length, 0, key);
  form.elements.order.value = order.join(",");
}

function drawLine() {
  if (!line) return;
  const focused = document.activeElement;
  form.elements.order.value.split(",").forEach((key, place) => {
    const item = [...line.children].find((each) => each.dataset.type === key);
    if (!item) return;
    if (line.children[place] !== item) line.insertBefore(item, line.children[place]);
    item.classList.toggle("absent", !(form.elements[`tactical.${key}`].value > 0));
  });
  if (line.contains(focused)) focused.focus();
}

function changed() {
  drawLine();
  const { csrfmiddlewaretoken, ...draft } = Object.fromEntries(new FormData(form));
  sessionStorage.setItem(storageKey, JSON.stringify({ ...draft, seat, author }));
}

form.addEventListener("input", changed);
form.addEventListener("grid:press", ({ detail }) => detail.action === "earlier" && sendEarlier(detail.subject));

// A refused plan, or numbers typed before this script came, are newer than the stored draft.
const fields = [...form.querySelectorAll(".cell input")];
const isNewer = "refused" in form.dataset || fields.some((each) => each.value !== each.defaultValue);
const stored = JSON.parse(sessionStorage.getItem(storageKey) ?? "{}");
const isOwn = stored.seat === seat && [author, "guest"].includes(stored.author);
if (!isNewer && isOwn && fields.every((each) => each.name in stored)) {
  for (const name of ["step", "order", ...fields.map((each) => each.name)]) {
    form.elements[name].value = stored[name];
  }
}
// Storing an untouched form would undo a press that went to the server before this script came.
if (isNewer) changed();
else drawLine();
