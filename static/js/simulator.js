// What the simulator adds to the grid: the melee orders. battles/forms/simulator.py does the same.
const form = document.getElementById("simulator");
// The request for what the form holds now, once it is sent.
let asked;

form.addEventListener("grid:press", ({ detail: { action, button } }) => {
  if (action !== "earlier") return;
  const item = button.closest("li");
  const present = [...item.parentElement.querySelectorAll("li:not([hidden])")];
  const before = present[present.indexOf(item) - 1];
  if (before) before.before(item);
  else item.parentElement.append(item);
  button.focus();
  for (const [place, input] of item.parentElement.querySelectorAll("input").entries()) input.value = place + 1;
});

// The figures and the link are for other armies until the answer comes.
form.addEventListener("input", () => {
  for (const item of form.querySelectorAll("[data-field]")) item.hidden = !/[1-9]/.test(form.elements[item.dataset.field].value);
  form.parentElement.classList.add("outdated");
  asked = null;
});

form.addEventListener("htmx:beforeSend", ({ detail }) => (asked = detail.xhr));
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && detail.xhr === asked) form.parentElement.classList.remove("outdated");
});
