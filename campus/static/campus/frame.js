// In a window, goes straight on. In the platform's frame, offers a window, and waits in case the
// teacher is choosing a link there.
import { handBack } from "./hand-back.js";

const ASK_EVERY_MS = 1500;
const MOST_IDLE_ANSWERS = 4;

const opener = document.getElementById("open");

async function awaitAnswer(idleAnswers = 0) {
  await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  // A whole class leaves this page behind another, and must not keep the server busy.
  if (document.hidden) return awaitAnswer(idleAnswers);
  const reply = await fetch(opener.dataset.answer)
    .then((response) => response.json())
    .catch(() => ({ under_way: true }));
  if (reply.jwt) handBack(reply);
  else if (reply.under_way) awaitAnswer();
  else if (idleAnswers < MOST_IDLE_ANSWERS) awaitAnswer(idleAnswers + 1);
}

if (window.top === window) {
  location.replace(opener.dataset.start);
} else {
  document.getElementById("offer").hidden = false;
  opener.addEventListener("click", () => {
    // The platform lets each launch be used once.
    document.getElementById("offer").hidden = true;
    document.getElementById("opened").hidden = false;
    awaitAnswer();
  });
}
