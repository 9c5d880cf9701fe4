// The gradebook's cells: a click or Enter opens one's form, and the arrow keys move among them.
import { announce, toast } from "../recreo/notices.js";

// The student's name and their course mark come before the cells.
const FIRST_CELL = 2;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const table = document.querySelector("[data-book]");
const [body] = table.tBodies;
const dialog = document.getElementById("cell");
const columns = [...table.querySelectorAll("[data-column]")].map((th) => th.dataset.column);

// One cell at a time is reached by Tab, so that the keyboard can get past the table.
let current = body.rows[0]?.cells[FIRST_CELL];
if (current) current.tabIndex = 0;
for (const link of body.querySelectorAll("a")) link.tabIndex = -1;
let isSending = false;

function moveTo(cell) {
  current.removeAttribute("tabindex");
  current = cell;
  cell.tabIndex = 0;
  cell.focus();
}

async function reaching(work) {
  try {
    await work();
  } catch {
    dialog.close();
    toast(dialog.dataset.unreachable);
  }
}

async function showForm(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const form = page.getElementById("cell-form");
  if (!form) return location.reload(); // Signed out, or the column has gone.
  dialog.replaceChildren(form);
  if (!dialog.open) dialog.showModal();
  form.elements.mark.focus();
  form.elements.mark.select();
}

function open(cell) {
  if (cell.cellIndex === 0) return cell.querySelector("a").click();
  if (cell.cellIndex < FIRST_CELL) return;
  const column = columns[cell.cellIndex - FIRST_CELL];
  const { student } = cell.parentElement.dataset;
  const address = `${table.dataset.book}columns/${column}/students/${student}/?dialog`;
  reaching(async () => showForm(await fetch(address)));
}

async function redraw(cell) {
  const [row, index] = [cell.parentElement, cell.cellIndex];
  const address = `${table.dataset.book}students/${row.dataset.student}/row/?columns=${columns}`;
  const response = await fetch(address);
  if (!response.ok) return location.reload(); // A colleague has removed a column.
  const { mark, cells } = await response.json();
  row.cells[1].textContent = mark;
  while (row.cells.length > FIRST_CELL) row.deleteCell(-1);
  row.insertAdjacentHTML("beforeend", cells);
  dialog.close();
  moveTo(row.cells[index]);
  announce(dialog.dataset.saved);
}

body.addEventListener("click", (event) => {
  const cell = event.target.closest("td");
  if (!cell) return;
  moveTo(cell);
  open(cell);
});

body.addEventListener("keydown", (event) => {
  if (event.target !== current) return;
  if (event.key === "Enter" || event.key === " ") open(current);
  else if (event.key in STEPS) {
    const [down, right] = STEPS[event.key];
    const rows = [...body.rows].filter((row) => !row.hidden);
    const next = rows[rows.indexOf(current.parentElement) + down]?.cells[current.cellIndex + right];
    if (next) moveTo(next);
  } else return;
  event.preventDefault();
});

// A search may hide the row that Tab would reach.
document.querySelector("[data-search]")?.addEventListener("change", () => {
  const first = [...body.rows].find((row) => !row.hidden);
  if (!first) return;
  current.removeAttribute("tabindex");
  current = first.cells[FIRST_CELL];
  current.tabIndex = 0;
});

dialog.addEventListener("click", (event) => {
  if (!event.target.closest("[data-cancel]")) return;
  event.preventDefault();
  dialog.close();
});

dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  const sent = new URLSearchParams(new FormData(event.target));
  sent.set(event.submitter.name, event.submitter.value);
  await reaching(async () => {
    const response = await fetch(event.target.action, { method: "POST", body: sent });
    await (response.status === 204 ? redraw(current) : showForm(response));
  });
  isSending = false;
});
