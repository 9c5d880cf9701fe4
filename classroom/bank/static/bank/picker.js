// Searching, counting and ticking a whole topic, in the field that picks questions.
import { fold } from "/static/recreo/fold.js";
import { format, ngettext } from "/static/recreo/words.js";

function enliven(picker, search) {
  function count() {
    const n = picker.querySelectorAll(":checked").length;
    const said = ngettext("%(n)s question ticked", "%(n)s questions ticked", n);
    picker.querySelector("[role=status]").textContent = format(said, { n });
  }
  function filter(topic) {
    const words = fold(search.value).split(" ");
    for (const row of topic.querySelectorAll("label")) {
      row.hidden = !words.every((word) => fold(row.textContent).includes(word));
    }
    topic.hidden = !topic.querySelector("label:not([hidden])");
    topic.open ||= Boolean(search.value);
  }
  function tickAll(topic) {
    const boxes = [...topic.querySelectorAll("label:not([hidden]) input")];
    const isFull = boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = !isFull;
    count();
  }
  for (const topic of picker.querySelectorAll("details")) {
    search.addEventListener("input", () => filter(topic));
    topic.querySelector("button").addEventListener("click", () => tickAll(topic));
  }
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  picker.addEventListener("change", count);
  count();
}

for (const search of document.querySelectorAll(".q-picker > [type=search]")) {
  enliven(search.parentElement, search);
}
