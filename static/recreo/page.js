// What every ordinary page does: the live balance, live parts, confirmations and menus.
import "./once.js";
import { showConnection } from "./connection-status.js";
import { showProgress } from "./progress.js";
import { Socket } from "./socket.js";
import { number } from "./words.js";

const REFETCH_GAP_MS = 1000;

const liveParts = () => [...document.querySelectorAll("[data-live][id]")];
const asServed = new Map(liveParts().map((part) => [part.id, markup(part)]));
let refetching = false;
let refetchAgain = false;

// Without the CSRF token and the forms' names, which differ every time.
function markup(part) {
  return part.innerHTML.replace(/name="(csrfmiddlewaretoken|once)" value="\w+"/g, "");
}

async function refetch() {
  refetchAgain = refetching;
  if (refetching) return;
  refetching = true;
  try {
    const response = await fetch(location.href);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const part of liveParts()) update(part, fresh.getElementById(part.id));
  } catch {
    refetchAgain = socket.online; // If it is not, it asks again when it is back.
  }
  setTimeout(() => {
    refetching = false;
    if (refetchAgain) refetch();
  }, REFETCH_GAP_MS);
}

function update(part, fresh) {
  if (!fresh || markup(fresh) === asServed.get(part.id)) return;
  asServed.set(part.id, markup(fresh));
  const controls = () => [...part.querySelectorAll("a, button, input, select, summary")];
  const focused = controls().indexOf(document.activeElement);
  part.replaceChildren(...fresh.childNodes);
  controls()[focused]?.focus({ preventScroll: true });
}

function showCredits(credits) {
  for (const place of document.querySelectorAll("[data-credits]")) {
    place.textContent = number(credits);
  }
}

// Whatever happened between the page being drawn and its socket opening was told to nobody.
let mayHaveMissedNews = liveParts().some((part) => !("liveRarely" in part.dataset));

function connectionChanged(online) {
  showConnection(online);
  if (online && mayHaveMissedNews) setTimeout(refetch, REFETCH_GAP_MS * (0.5 + Math.random()));
  mayHaveMissedNews &&= !online;
}

const isSignedIn = document.querySelector("[data-credits], .screen [data-live]");
const socket = isSignedIn && new Socket("/ws/site/", { onStatus: connectionChanged });
if (socket) {
  socket.follow("credits", showCredits);
  socket.follow("progress", showProgress);
  for (const part of liveParts()) socket.follow(part.dataset.live, refetch);
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

for (const kind of ["click", "keydown"]) {
  document.addEventListener(kind, (event) => {
    for (const menu of document.querySelectorAll("details.menu[open]")) {
      if (event.key === "Escape" || !menu.contains(event.target)) menu.open = false;
    }
  });
}
