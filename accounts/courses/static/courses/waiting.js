// Moves on as soon as the live part of the page says that the claim is approved.
const part = document.getElementById("waiting");

function goOn() {
  const link = part.querySelector("[data-go]");
  if (link) location.replace(link.href);
}

new MutationObserver(goOn).observe(part, { childList: true });
goOn();
