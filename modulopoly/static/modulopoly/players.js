import { classes, html } from "/static/recreo/ui.js";
import { format, gettext, list, ngettext, number } from "/static/recreo/words.js";
import { Avatar, nameOf } from "/static/tables/player.js";
import { squareName } from "./board.js";
import { Pawn, Sign, shades } from "./pieces.js";

export function pawnOf({ view, seats }, seat) {
  return { pawn: view.players[seat].pawn, number: seat + 1, art: seats[seat].look.pawn?.art };
}

/** How far the seat is from the exam. */
export function goalOf(view, seat) {
  const { colours, points } = view.goals[seat];
  const values = { needs: list(colours.map((colour) => view.board.sides[colour].name)), n: points };
  if (!colours.length) {
    return points
      ? format(gettext("Earn %(n)s more points for the exam's fee."), values)
      : gettext("Ready for the exam");
  }
  const message = points
    ? gettext("Still to buy: %(needs)s. Earn %(n)s more points to pay for that and the exam.")
    : gettext("Still to buy: %(needs)s.");
  return format(message, values);
}

function Modules({ board, modules }) {
  return html`
    <span class="mp-modules">
      ${board.sides.map(
        (side, colour) => html`
          <span class=${classes({ held: modules[colour] })} style=${shades(side)} role="img"
            aria-label=${`${side.name}: ${modules[colour]}`} title=${`${side.name}: ${modules[colour]}`}>
            ${modules[colour] > 1 ? modules[colour] : html`<${Sign} colour=${colour} />`}
          </span>`,
      )}
    </span>`;
}

const SHIELD = "M8 1l6 2v5q0 5-6 7-6-2-6-7V3z";
const PAUSE = "M3 2h4v12H3zM9 2h4v12H9z";

function Token({ count, label, shape }) {
  if (!count) return null;
  const text = format(label, { n: count });
  return html`
    <span class="mp-token" role="img" aria-label=${text} title=${text}>
      <svg viewBox="0 0 16 16"><path d=${shape} /></svg>${count > 1 && count}
    </span>`;
}

function Entry({ table, seat }) {
  const { view } = table;
  const player = view.players[seat];
  const sitter = table.seats[seat];
  const { protections, turns_to_miss: misses } = player;
  const hasGoal = view.phase !== "over" && player.square !== 24;
  return html`
    <li aria-current=${seat === view.current}>
      <${Pawn} ...${pawnOf(table, seat)} />
      <span class="who">
        <${Avatar} seat=${sitter} size="1.4em" />
        <b title=${nameOf(sitter)}>${nameOf(sitter)}</b>
        <${Token} count=${protections} shape=${SHIELD} label=${ngettext("%(n)s protection", "%(n)s protections", protections)} />
        <${Token} count=${misses} shape=${PAUSE} label=${ngettext("%(n)s turn to miss", "%(n)s turns to miss", misses)} />
      </span>
      <span class="points">${number(player.points)}<span class="visually-hidden"> ${gettext("knowledge points")}, ${squareName(view.board, player.square)}</span></span>
      <${Modules} board=${view.board} modules=${player.modules} />
      <small class="goal">${sitter.covered ? gettext("Away: a bot is playing") : hasGoal && goalOf(view, seat)}</small>
    </li>`;
}

export function Players({ table }) {
  const { players } = table.view;
  return html`
    <ol class="mp-players plain" data-count=${players.length} aria-label=${gettext("Players")}>
      ${players.map((_, seat) => html`<${Entry} table=${table} seat=${seat} />`)}
    </ol>`;
}
