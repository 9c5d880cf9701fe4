// The pawns, the die, and the sign that stands beside each colour.
import { classes, html } from "/static/recreo/ui.js";
import { format, gettext, pgettext } from "/static/recreo/words.js";

const SIGNS = [
  "M0-9a9 9 0 1 0 0 18a9 9 0 0 0 0-18z",
  "M0-9L10 8H-10z",
  "M-8-8H8V8H-8z",
  "M0-10L10 0L0 10L-10 0z",
];
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"]; // places in a grid of nine

export const pawnName = (pawn) =>
  [
    pgettext("pawn", "Purple"),
    pgettext("pawn", "Orange"),
    pgettext("pawn", "Teal"),
    pgettext("pawn", "Pink"),
    pgettext("pawn", "Slate"),
    pgettext("pawn", "Sky blue"),
  ][pawn];

/** A side's colour, and black or white, whichever reads better on it. */
export function shades({ colour }) {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  const isLight = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.175;
  return { "--side": colour, "--on-side": isLight ? "#000" : "#fff" };
}

export function Sign({ colour }) {
  return html`<svg class="mp-sign" viewBox="-11 -11 22 22" aria-hidden="true"><path d=${SIGNS[colour]} /></svg>`;
}

/** It carries its seat's number, and `art` stands on a base of its colour. */
export function Pawn({ pawn, number, art }) {
  return html`
    <svg class="mp-pawn" data-pawn=${pawn} viewBox="0 0 60 100" aria-hidden="true">
      ${art && html`<image href=${art} x="3" y="-8" width="54" height="90" />`}
      ${art ? html`<rect x="3" y="69" width="54" height="28" rx="12" />` : html`<path d="M21 39a19 19 0 1 1 18 0l16 45q3 13-9 13H14q-12 0-9-13z" />`}
      <text x="30" y=${art ? 92 : 88} font-size=${art ? 26 : 36}>${number}</text>
    </svg>`;
}

export function Die({ value, rolling }) {
  const label = value ? format(gettext("The die shows %(n)s"), { n: value }) : gettext("The die");
  return html`
    <svg class=${classes("mp-die", { rolling })} viewBox="0 0 40 40" role="img" aria-label=${label}>
      <rect x="1" y="1" width="38" height="38" rx="8" />
      ${!value && html`<text x="20" y="28" font-size="24" font-weight="800" text-anchor="middle">?</text>`}
      ${[...PIPS[value ?? 0]].map(
        (pip) =>
          html`<circle cx=${10 + (pip % 3) * 10} cy=${10 + Math.floor(pip / 3) * 10} r="3.6" />`,
      )}
    </svg>`;
}
