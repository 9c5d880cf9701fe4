// The wheel, which slows until the pocket that the server drew lies under the ball.
import { serverNow } from "/static/recreo/clock.js";
import {
  html,
  reducedMotion,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "/static/recreo/ui.js";
import { colourOf } from "./spots.js";

const ORDER = [
  0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10, 5, 24, 16, 33, 1, 20, 14,
  31, 9, 22, 18, 29, 7, 28, 12, 35, 3, 26,
];
const DEGREES = 360 / ORDER.length;
const RESTS_MS = 1500;
const SLOWING = "cubic-bezier(0.2, 0.6, 0.3, 1)";

const timeToLand = (table) => table.deadline - RESTS_MS - serverNow();

/** False while the ball is still rolling. */
export function useLanded(table) {
  const { phase, round } = table.view;
  const [landedIn, setLandedIn] = useState(null);
  useEffect(() => {
    if (phase !== "spinning") return;
    const timer = setTimeout(() => setLandedIn(round), reducedMotion() ? 0 : timeToLand(table));
    return () => clearTimeout(timer);
  }, [phase, round]);
  return phase !== "spinning" || landedIn === round;
}

function wedge(inner, outer) {
  const half = (DEGREES / 2) * (Math.PI / 180);
  const at = (radius, side) => `${side * radius * Math.sin(half)} ${-radius * Math.cos(half)}`;
  return `M${at(inner, -1)}L${at(outer, -1)}L${at(outer, 1)}L${at(inner, 1)}z`;
}
const WEDGE = wedge(52, 88);

export function Wheel({ table, landed }) {
  const { view } = table;
  const pocket = view.pocket ?? view.history[0];
  const angleOf = (number) => -DEGREES * ORDER.indexOf(number ?? 0);
  const [rotor, orbit, ball] = [useRef(), useRef(), useRef()];
  useLayoutEffect(() => {
    const duration = timeToLand(table);
    if (landed || duration <= 0 || reducedMotion()) return;
    const turn = (element, from, to) =>
      element.animate(
        { transform: [`rotate(${from}deg)`, `rotate(${to}deg)`] },
        { duration, easing: SLOWING },
      );
    turn(rotor.current, angleOf(view.history[0]) - 720, angleOf(pocket));
    turn(orbit.current, 1440, 0);
    const drop = [-32, -32, -32, -32, -6, -13, 0, 0].map((up) => `translateY(${up}px)`);
    ball.current.animate({ transform: drop }, duration);
  }, [view.phase, view.round]);

  const sector = (number, index) => html`
    <g transform="rotate(${index * DEGREES})">
      <path class=${colourOf(number, view)} d=${WEDGE} />
      <text y="-77">${number}</text>
    </g>`;
  const shown = landed && pocket !== undefined;
  return html`
    <div class="wheel" aria-hidden="true">
      <svg viewBox="-100 -100 200 200">
        <circle class="rim" r="99" />
        <g class="rotor" ref=${rotor} style=${{ transform: `rotate(${angleOf(pocket)}deg)` }}>
          ${ORDER.map(sector)}
          <circle class="fret" r="71" />
          <circle class="cone" r="52" />
          <path class="turret" d="M-32 0h64M0-32v64" />
        </g>
        <g ref=${orbit}>${pocket !== undefined && html`<circle class="ball" ref=${ball} cy="-61" r="4.4" />`}</g>
      </svg>
      ${shown && html`<b class="pocket ${colourOf(pocket, view)}">${pocket}</b>`}
    </div>`;
}
