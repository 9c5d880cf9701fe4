// The phone of each of the two who ask.
import { html } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { ClueField, Clues, NoteField, Notes, Reading } from "../card.js";
import { Heard, Minute, Term } from "../parts.js";
import { headline } from "../phrases.js";

export function Asking({ view, scene, seat, offer, act, nameOf }) {
  const { card } = view;
  const isWriting = scene.phase === "writing";
  const [read, finish] = [offer("read"), offer("finish_card")];
  const title = {
    writing: gettext("Choose up to 8 clues"),
    reading: gettext("Pick two words to read"),
  }[scene.phase];
  return html`
    <main class="asking stack">
      <div class="spread task">
        <h1>${(!scene.paused && title) || headline(scene, nameOf)}</h1>
        <${Minute} scene=${scene} />
      </div>
      <div class="card" tabindex="0"><${Term} term=${read ? { text: card.term.text } : card.term} /></div>
      ${
        isWriting
          ? html`
            <${ClueField} ...${{ card, offer, act }} />
            <${Clues} ...${{ card, scene, offer, act }} />
            ${
              !card.clues.length &&
              html`<p class="muted small">
                ${gettext("No word of the term, and at most two of its description. Derived words and translations count too. Do not speak: write to each other.")}
              </p>`
            }`
          : html`<${Heard} words=${scene.heard} />`
      }
      ${read && html`<${Reading} key=${scene.heard.length} ...${{ card, read, act }} />`}
      <section class="stack chat">
        <${Notes} notes=${card.notes} ...${{ seat, nameOf }} />
        <${NoteField} partner=${nameOf(card.askers.find((asker) => asker !== seat))} />
        ${
          finish &&
          html`<button class="accent" disabled=${!card.standing.length} onClick=${() => act(finish)}>
            ${gettext("The card is ready")}
          </button>`
        }
      </section>
    </main>`;
}
