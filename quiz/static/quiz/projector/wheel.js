import { serverNow } from "/static/recreo/clock.js";
import { html, reducedMotion, useLayoutEffect, useRef } from "/static/recreo/ui.js";

export const SLOWING_MS = 3400;
// It stands still on its topic for this long before the minute starts.
export const RESTING_MS = 1100;
const FEWEST_SLICES = 6;
const LONGEST_LABEL = 17;
const COLOURS = ["#5134e8", "#0b62b8", "#0e6e44", "#ab4300", "#b0206e", "#086b78"];

const rim = (degrees) =>
  [Math.cos, Math.sin].map((axis) => 96 * axis((degrees * Math.PI) / 180)).join(" ");

function short(title) {
  const letters = [...title];
  return letters.length > LONGEST_LABEL
    ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…`
    : title;
}

function WholeDisc({ title }) {
  return html`
    <circle r="96" fill=${COLOURS[0]} />
    <text class="whole" font-size=${title.length > 10 ? 15 : 24}>${short(title)}</text>`;
}

/** With `until`, it slows onto `chosen` in step with the server's clock. */
export function Wheel({ topics, chosen, until }) {
  const isWhole = topics.length === 1;
  const rounds = isWhole ? 0 : Math.ceil(FEWEST_SLICES / topics.length);
  const slices = Array.from({ length: rounds }, () => topics).flat();
  const angle = 360 / (slices.length || 1);
  const disc = useRef();
  useLayoutEffect(() => {
    if (!until) return undefined;
    const spin = disc.current.animate(
      { transform: ["rotate(0deg)", `rotate(${5 * 360 - topics.indexOf(chosen) * angle}deg)`] },
      { duration: SLOWING_MS, easing: "cubic-bezier(0.15, 0.6, 0.15, 1)", fill: "both" },
    );
    spin.currentTime = reducedMotion()
      ? SLOWING_MS
      : SLOWING_MS + RESTING_MS - (until - serverNow());
    return () => spin.cancel();
  }, [until]);

  const wedge = `M0 0L${rim(-angle / 2)}A96 96 0 0 1 ${rim(angle / 2)}z`;
  // A topic keeps its colour, and the last one differs from the first, which it touches.
  const colour = (index) => {
    const topic = index % Math.max(2, topics.length);
    const repeatsFirst = topic > 0 && topic === topics.length - 1 && topic % COLOURS.length === 0;
    return COLOURS[repeatsFirst ? 2 : topic % COLOURS.length];
  };
  return html`
    <div class="wheel" aria-hidden="true">
      <div class="window">
        <svg ref=${disc} viewBox="-100 -100 200 200">
          <circle r="100" class="rim" />
          ${isWhole && html`<${WholeDisc} title=${topics[0]} />`}
          ${slices.map(
            (title, index) => html`
              <g transform="rotate(${index * angle})">
                <path d=${wedge} fill=${colour(index)} />
                <text x="88" font-size=${title.length > 10 ? 6.8 : 11}>${short(title)}</text>
              </g>`,
          )}
          ${!isWhole && html`<circle r="11" class="rim" />`}
        </svg>
      </div>
    </div>`;
}
