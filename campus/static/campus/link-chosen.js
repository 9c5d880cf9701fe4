import { handBack } from "./hand-back.js";

const answer = document.getElementById("answer");
// With no answer here, the platform's frame collects it.
if (answer) handBack(JSON.parse(answer.textContent));
else window.close();
