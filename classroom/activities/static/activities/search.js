// Narrows a class list as the teacher types. Hidden ticks are still sent with their form.
import { fold } from "/static/recreo/fold.js";

const field = document.querySelector("[data-search]");
const status = document.querySelector("[data-nobody]");
const students = [...document.querySelectorAll("[data-student]")].map((row) => ({
  row,
  text: fold(row.firstElementChild.textContent),
}));

field.addEventListener("input", () => {
  const words = fold(field.value).split(/[\s,]+/);
  for (const { row, text } of students) row.hidden = !words.every((word) => text.includes(word));
  status.textContent = students.some(({ row }) => !row.hidden) ? "" : status.dataset.nobody;
});
