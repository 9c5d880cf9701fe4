// The board: a ring of 24 squares, clockwise from Start at the top left, around the CFC square.
import { classes, html } from "/static/recreo/ui.js";
import { gettext, number, pgettext } from "/static/recreo/words.js";
import { Pawn, Sign, shades } from "./pieces.js";

const SQUARES = [...Array(24).keys()];
const CENTRE = 24;
const BESIDE = 0.72; // in squares

export const colourOf = (square) => Math.floor(square / 6);

export function moduleOn(board, square) {
  return board.sides[colourOf(square)]?.modules[[null, 0, 1, null, 2, 3][square % 6]];
}

export function squareName(board, square) {
  if (square === CENTRE) return "CFC";
  if (square === 0) return pgettext("Modulopoly square", "Start");
  if (square % 6 === 0) return gettext("Question");
  return moduleOn(board, square)?.name ?? pgettext("Modulopoly", "Chance");
}

/** Column and row, from 0 to 6. */
function cell(square) {
  const step = square % 6;
  const places = [
    [step, 0],
    [6, step],
    [6 - step, 6],
    [0, 6 - step],
    [3, 3],
  ];
  return places[colourOf(square)];
}

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;

/** The width that a name needs on two lines, in ems of this device's font. */
function emsOf(name) {
  const ems = (text) => ruler.measureText(text).width / 100;
  return Math.max(...name.split(" ").map(ems), ems(name) / 1.7, 1);
}

function Square({ board, language, square, marked }) {
  const [column, row] = cell(square);
  const place = { gridColumn: column + 1, gridRow: row + 1 };
  const module = moduleOn(board, square);
  const name = squareName(board, square);
  const title = html`<b lang=${module && language} style=${{ "--ems": emsOf(name) }}>${name}</b>`;
  if (!module) {
    const isChance = square % 6 === 3;
    return html`
      <li class=${classes("mp-square", isChance ? "chance" : "question", { marked })} style=${place}>
        <i aria-hidden="true">${isChance ? "!" : "?"}</i>${title}
      </li>`;
  }
  const side = board.sides[colourOf(square)];
  return html`
    <li class=${classes("mp-square module", { marked })} style=${{ ...place, ...shades(side) }}>
      <span class="band">
        <${Sign} colour=${colourOf(square)} /><span>${module.subject}</span>
        <span class="visually-hidden">${side.name}</span>
      </span>
      ${title}<small>${number(module.price)}</small>
    </li>`;
}

function Pawns({ pawns }) {
  return pawns.map((pawn) => {
    const together = pawns.filter(({ square }) => square === pawn.square);
    const spread = Math.min(0.3, 0.7 / (together.length - 1));
    const shift = (together.indexOf(pawn) - (together.length - 1) / 2) * spread;
    const [column, row] = cell(pawn.square);
    // To leave its name in view, they stand beside their square, or over a corner's sign.
    const isInACorner = pawn.square % 6 === 0;
    const inward = (place) => (isInACorner ? 0 : ({ 0: BESIDE, 6: -BESIDE }[place] ?? 0));
    const isOnASide = (column === 0 || column === 6) && row > 0 && row < 6;
    const below = pawn.square === CENTRE ? 0.45 : isInACorner ? -0.2 : inward(row);
    const style = {
      "--x": column + 0.5 + inward(column) + (isOnASide ? 0 : shift),
      "--y": row + 0.5 + below + (isOnASide ? shift : 0),
    };
    return html`
      <div key=${pawn.number} class=${classes("mp-walker", { current: pawn.current })} style=${style}
        data-square=${pawn.square}><${Pawn} ...${pawn} /></div>`;
  });
}

/** `above` and `below` go in the middle, on either side of the CFC square. */
export function Board({ board, language, pawns = [], marked = [], above, below }) {
  return html`
    <div class="mp-board">
      <ol aria-label=${gettext("The board's squares, in order of play")}>
        ${SQUARES.map((square) => html`<${Square} board=${board} language=${language} square=${square} marked=${marked.includes(square)} />`)}
      </ol>
      <div class="mp-middle">
        ${[0, 1, 2, 3].map((side) => html`<svg class="mp-arrow" data-side=${side} viewBox="0 0 24 8" aria-hidden="true"><path d="M0 3h16V0l8 4-8 4V5H0z" /></svg>`)}
        <div>${above}</div>
        <div class="mp-diploma">CFC</div>
        <div>${below}</div>
      </div>
      <${Pawns} pawns=${pawns} />
    </div>`;
}
