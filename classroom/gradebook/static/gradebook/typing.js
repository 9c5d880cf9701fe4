// As in a spreadsheet, Enter and the arrow keys go from one student's box to the next.
const STEPS = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

const table = document.querySelector(".typing");

table.addEventListener("keydown", (event) => {
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  const boxes = [...table.querySelectorAll("tr:not([hidden]) [type=text]")];
  const next = boxes[boxes.indexOf(event.target) + STEPS[event.key]];
  next?.focus();
  next?.select();
});
