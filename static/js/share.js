// Sends a result through the device's share sheet, where it has one. site.js does the copying.
"use strict";

function offerSharing() {
  const button = document.querySelector("[data-share]");
  if (!button) return;
  const text = document.getElementById(button.dataset.share);
  button.hidden = !navigator.share;
  button.nextElementSibling.classList.toggle("quiet", !button.hidden);
  // Closing the sheet without sending counts as a failure.
  button.onclick = () => navigator.share({ text: text.value }).catch(() => {});
}
offerSharing();
document.addEventListener("htmx:afterSwap", offerSharing);
