// Conveniences for every page. Everything also works without them.
"use strict";

function enhance(root) {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, {
    day: "numeric", month: "long", hour: "2-digit", minute: "2-digit", hourCycle: "h23",
  });
  for (const time of root.querySelectorAll("time[data-local]")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
  for (const button of root.querySelectorAll("[data-copy]")) button.hidden = false;
}
enhance(document);

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(field.value);
  } else {
    // Over plain HTTP a browser copies only what is shown and selected.
    field.closest("details")?.setAttribute("open", "");
    field.select();
    field.setSelectionRange(0, field.value.length);
    if (!document.execCommand("copy")) return;
  }
  button.textContent = button.dataset.done;
});

document.addEventListener("change", ({ target }) => {
  const form = target.closest("[data-submit-on-change]");
  if (!form || !target.matches("select")) return;
  const url = `?${new URLSearchParams(new FormData(form))}`;
  history.replaceState(null, "", url);
  htmx.ajax("GET", url, { target: "#results", select: "#results", swap: "outerHTML" });
});

// The server refuses a form sent twice; this spares a double click the message.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if ("sent" in form.dataset) return event.preventDefault();
  form.dataset.sent = "";
  // Back must fetch a page that answered a refused form, and not offer to send that again.
  if ("posted" in document.body.dataset) history.replaceState(null, "");
  setTimeout(() => delete form.dataset.sent, 15000);
});
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("[data-sent]")) delete form.dataset.sent;
});

// A live region has to outlast the swap for screen readers to speak it.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  enhance(target);
  const news = target.querySelector("[data-announce]");
  if (news) document.getElementById("announcer").textContent = news.innerText;
});

const trouble = document.getElementById("trouble");
const retry = trouble.querySelector("button");

function offerRetry({ detail: { xhr, requestConfig, etc } }) {
  const { elt, verb, path, target, triggeringEvent } = requestConfig;
  // An expired form or a vanished army won't mend by trying again.
  if ([403, 404].includes(xhr.status)) {
    if (triggeringEvent || etc?.values) return location.assign(location.pathname + location.search);
    // Nobody pressed anything, so a reload would only fail in the same way, for ever.
    const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
    return target.replaceChildren(...page.querySelectorAll(".mishap"));
  }
  const cause = [429, 503].includes(xhr.status) ? "busy" : "network";
  for (const line of trouble.querySelectorAll("p")) line.hidden = line.dataset.cause !== cause;
  // The form is read afresh, as it may have been edited since.
  retry.onclick = () => {
    if (triggeringEvent?.submitter?.isConnected) triggeringEvent.submitter.click();
    else htmx.ajax(verb, path, { source: elt, target, values: etc?.values, select: etc?.select, swap: etc?.swapOverride });
  };
  trouble.hidden = false;
  if (!document.activeElement.matches("input, select, textarea")) retry.focus({ preventScroll: true });
}

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, offerRetry);
}
document.addEventListener("htmx:beforeSend", () => (trouble.hidden = true));

// A session that has ended redirects to the sign-in page, which can't be swapped into this one.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (new URL(event.detail.xhr.responseURL).searchParams.has("next")) {
    event.preventDefault();
    location.reload();
  }
});

const tabs = document.querySelector(".tabs");
const currentTab = tabs?.querySelector('[aria-current="page"]');
if (currentTab) tabs.scrollLeft = currentTab.offsetLeft - (tabs.clientWidth - currentTab.clientWidth) / 2;

// Scripts may have changed the address since the page was drawn.
document.querySelector(".language")?.addEventListener("submit", ({ target }) => {
  target.elements.next.value = location.pathname + location.search;
});
