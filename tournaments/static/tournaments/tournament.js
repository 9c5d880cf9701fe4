// A tournament's pages: the round's clock, and taking a phone to its table.
import { onAClock, serverNow } from "/static/recreo/server-time.js";

function follow() {
  for (const clock of document.querySelectorAll("[data-until]")) {
    const seconds = Math.max(0, Math.ceil((clock.dataset.until - serverNow()) / 1000));
    clock.textContent = onAClock(seconds);
  }
  // Once for each table, so that its player can come back here to read the standings.
  const table = document.querySelector("a[data-go]")?.href;
  if (table && sessionStorage.getItem("taken-to") !== table) {
    sessionStorage.setItem("taken-to", table);
    location.assign(table);
  }
}

follow();
setInterval(follow, 250);
