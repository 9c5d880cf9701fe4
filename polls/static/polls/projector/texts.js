// The open answers that the teacher has let through.
import { html } from "/static/recreo/ui.js";
import { hue } from "../spread.js";

const LONGEST_IN_A_CLOUD = 40;
const LETTERS_ON_A_WALL = 1400;
const CARDS_ON_A_WALL = 18;

/** It stays the same as other texts come and go. */
const hueOf = (id) => hue(Number.parseInt(id.slice(0, 4), 16));

export function Cloud({ texts }) {
  // The commonest goes in the middle, and the rest on either side of it in turn.
  const placed = [...texts.filter((_, n) => n % 2).reverse(), ...texts.filter((_, n) => !(n % 2))];
  const shortened = (text) =>
    text.length > LONGEST_IN_A_CLOUD ? `${[...text].slice(0, LONGEST_IN_A_CLOUD).join("")}…` : text;
  return html`
    <ul class="cloud plain">
      ${placed.map(
        ({ id, text, count }) => html`
          <li key=${id} class=${hueOf(id)} style=${{ "--weight": (count - 1) / (texts[0].count - 1 || 1) }}>
            ${shortened(text)}${count > 1 && html`<small>${count}</small>`}
          </li>`,
      )}
    </ul>`;
}

/** The latest to be let through come first, and as many follow as can be read from the back. */
export function Wall({ texts }) {
  let letters = 0;
  const shown = texts.slice(0, CARDS_ON_A_WALL).filter(({ text }) => {
    letters += text.length;
    return letters <= LETTERS_ON_A_WALL;
  });
  return html`
    <ul class="wall plain" style=${{ "--across": Math.min(3, Math.ceil(Math.sqrt(shown.length))) }}>
      ${shown.map(
        ({ id, text, count }) => html`
          <li key=${id} class=${hueOf(id)}>${text} ${count > 1 && html`<b>× ${count}</b>`}</li>`,
      )}
    </ul>
    ${texts.length > shown.length && html`<p class="advice">+ ${texts.length - shown.length}</p>`}`;
}
