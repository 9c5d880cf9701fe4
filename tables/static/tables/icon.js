import { html } from "/static/recreo/ui.js";

const STROKES = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  chat: "M5 5h14a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-8l-4 4v-4H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1z",
  flag: "M6 20V5h12l-3 4 3 4H6",
  menu: "M5 7h14M5 12h14M5 17h14",
  play: "M8 5v14l11-7z",
  pause: "M9 5v14M15 5v14",
};

export function Icon({ name }) {
  return html`
    <svg width="22" height="22" viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="2.2"
      stroke-linecap="round" stroke-linejoin="round" aria-hidden="true"><path d=${STROKES[name]} /></svg>`;
}
