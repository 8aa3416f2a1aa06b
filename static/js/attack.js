// The gauge of the attack page: it follows the grid, and its marks trim the party.
// rules/war/trimming.py and battles/display/attack.py do the same on the server.
const form = document.getElementById("attack");
const gauge = form.querySelector(".price-gauge");
const marks = [...gauge.querySelectorAll("button")];
const priceOf = (types) => types.reduce((price, type) => price + type.count * type.price, 0);

function trim(types, budget) {
  const price = priceOf(types);
  if (price <= budget) return;
  const most = types.map((type) => type.count);
  for (const type of types) type.count = Math.floor((type.count * budget) / price);
  types.forEach((type, place) => {
    type.count += Math.min(most[place] - type.count, Math.floor((budget - priceOf(types)) / type.price));
  });
}

form.addEventListener("grid:press", ({ detail: { action, button, rows, count } }) => {
  if (action !== "fit") return;
  const budget = Number(button.dataset.most);
  const types = rows.map((row) => {
    const [input, limit] = [row.querySelector("input"), Number(row.dataset.limit)];
    return { input, limit, price: Number(row.dataset.price), count: Math.min(count(input), limit) };
  });
  const chosen = types.some((type) => type.count) ? types.filter((type) => type.count) : types;
  if (priceOf(types) + Math.min(...chosen.map((type) => type.price)) <= budget) {
    for (const type of chosen) type.count = type.limit;
  }
  trim(types, budget);
  for (const type of types) type.input.value = type.count || "";
});

// The grid has written the price by now.
function draw() {
  const price = Number(gauge.querySelector("[data-sum]").textContent.replace(/\D/g, ""));
  const ends = marks.map((mark) => Number(mark.dataset.most ?? gauge.dataset.end));
  const shares = ends.map((high, place) => {
    const low = ends[place - 1] ?? 0;
    return Math.min(1, Math.max(0, (price - low) / (high - low || 1)));
  });
  gauge.querySelector("rect").setAttribute("width", `${(100 * shares.reduce((a, b) => a + b)) / ends.length}%`);
  const reached = marks.find((mark, place) => price <= ends[place]) ?? marks.at(-1);
  for (const mark of marks) mark.ariaCurrent = mark === reached;
}

form.addEventListener("input", draw);
draw();
