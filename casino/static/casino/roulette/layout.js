// The cloth. It is one stop for Tab, and the arrow keys move between its spots.
import { classes, html, useState } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { Chip } from "../chips.js";
import { spotAt, useAiming } from "./aiming.js";
import { oddsSpots, potSpots } from "./spots.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function moveFocus(event) {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  const [dx, dy] = ARROWS[event.key];
  const from = event.target.getBoundingClientRect();
  // Just past the edge, and a little off centre so as not to fall between two spots.
  const x = from.x + from.width / 2 + dx * (from.width / 2 + 12) - 6 * Math.abs(dy);
  const y = from.y + from.height / 2 + dy * (from.height / 2 + 12) - 6 * Math.abs(dx);
  spotAt(event.currentTarget, x, y)?.focus();
}

function describe(spot, own, others) {
  const parts = [
    spot.name ?? spot.text,
    spot.pays && format(gettext("pays %(pays)s:1"), spot),
    own && format(gettext("your bet: %(own)s"), { own }),
    others && format(gettext("other bets: %(others)s"), { others }),
  ];
  return parts.filter(Boolean).join(", ");
}

function Stakes({ own, others }) {
  return html`
    <span class="stakes">
      ${others > 0 && html`<${Chip} key="others ${others}" amount=${others} kind="others" />`}
      ${own > 0 && html`<${Chip} key=${own} amount=${own} />`}
    </span>`;
}

/** `onBet` is missing while this viewer cannot bet. `landed` is the spot that last won. */
export function Layout({ view, seat, landed, onBet }) {
  const [current, setCurrent] = useState("red");
  const spots = view.variant === "pot" ? potSpots() : oddsSpots(view);
  const [aimed, touches] = useAiming((on) => onBet?.(spots.find((spot) => spot.on === on)));
  const draw = (spot) => {
    const isAimed = onBet && aimed === spot.on;
    const all = view.players.reduce((sum, player) => sum + (player.bets[spot.on] ?? 0), 0);
    const own = view.players.find((player) => player.seat === seat)?.bets[spot.on] ?? 0;
    const label = describe(spot, own, all - own);
    const [along, length, across, breadth] = spot.place ?? [];
    return html`
      <button key=${spot.on} class=${classes("spot", { long: length > 1, landed: landed === spot.on, aimed: isAimed })} data-on=${spot.on}
        style=${spot.place && { "--along": along, "--length": length, "--across": across, "--breadth": breadth }}
        tabindex=${spot.on === current ? 0 : -1} aria-disabled=${!onBet}
        onFocus=${() => setCurrent(spot.on)} onClick=${() => onBet?.(spot)}>
        <span class="visually-hidden">${label}</span>
        <span class="face" aria-hidden="true" title=${label}>
          <span class=${spot.colour && `pocket ${spot.colour}`}>${spot.text}</span>
          ${all > 0 && html`<${Stakes} own=${own} others=${all - own} />`}
        </span>
        ${isAimed && html`<span class=${classes("loupe pocket", spot.colour ?? "outside")} aria-hidden="true">${spot.text}</span>`}
      </button>`;
  };
  return html`
    <div class="layout ${view.variant}" role="toolbar" onKeyDown=${moveFocus} ...${touches}
      aria-label=${gettext("Betting layout. Move with the arrow keys.")}>
      ${spots.map(draw)}
    </div>`;
}
