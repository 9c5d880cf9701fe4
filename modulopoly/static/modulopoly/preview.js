// An edition's board on an ordinary page. Beside the board's form, it follows what is typed.
import { html, pageData, render } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { Board } from "./board.js";

const saved = pageData("edition");
const form = document.getElementById("board-form");

function typed() {
  const value = (name) => form.elements[name].value;
  const sides = saved.board.sides.map((side, s) => ({
    name: value(`side${s}_name`),
    colour: value(`side${s}_colour`),
    modules: side.modules.map((_, m) => ({
      name: value(`module${s}${m}_name`),
      subject: value(`module${s}${m}_subject`),
      price: Number(value(`module${s}${m}_price`)),
    })),
  }));
  return { name: value("name"), board: { sides, amounts: { exam: Number(value("exam")) } } };
}

function draw() {
  const { name, board } = form ? typed() : saved;
  const exam = gettext(
    "A module of each colour, %(exam)s points, a right answer, and a 4, 5 or 6.",
  );
  const above = html`<span class="mp-title"><b>Modulopoly</b>${name}</span>`;
  const below = html`<p class="mp-aim">${format(exam, board.amounts)}</p>`;
  render(
    html`<${Board} board=${board} above=${above} below=${below} />`,
    document.getElementById("board"),
  );
}

form?.addEventListener("input", draw);
draw();
