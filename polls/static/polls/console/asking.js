// Choosing the next question, or making one up.
import { QuickQuestion } from "/static/bank/quick.js";
import { hint, Press } from "/static/hall/keys.js";
import { page } from "/static/hall/live.js";
import { Dialog } from "/static/recreo/dialog.js";
import { api } from "/static/recreo/rest.js";
import { html, useState } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";

const CLOCKS = [0, 10, 20, 30, 45, 60, 90, 120, 300];

/** Gives [asking, change]. The clock stays as it is set, and anonymity is for one question. */
export function useAsking({ unasked: [next] }) {
  const [chosen, setChosen] = useState({ seconds: page.seconds });
  const anonymous = next && (chosen.question === next.number ? chosen : next).anonymous;
  const asking = { seconds: chosen.seconds, question: next?.number, anonymous };
  return [asking, (part) => setChosen({ ...asking, ...part })];
}

function Options({ asking: { seconds, anonymous }, setAsking }) {
  const clocks = [...new Set([...CLOCKS, page.seconds])].sort((a, b) => a - b);
  const choose = (event) => {
    // Or it would take the clicker's next press for another choice.
    event.target.blur();
    setAsking({ seconds: Number(event.target.value) });
  };
  return html`
    <div class="row options">
      <select value=${seconds} aria-label=${gettext("Clock")} onChange=${choose}>
        ${clocks.map((n) => html`<option value=${n}>${n ? format(gettext("%(n)s seconds"), { n }) : gettext("No clock")}</option>`)}
      </select>
      <label class="check">
        <input type="checkbox" checked=${anonymous} onChange=${() => setAsking({ anonymous: !anonymous })} />
        ${gettext("Anonymous")}
      </label>
    </div>`;
}

export function NextQuestion({ view: { unasked }, scene, ...props }) {
  if (!unasked.length) {
    return (
      scene.count > 0 &&
      html`<p class="muted">${gettext("That was the last question. Make up another, or end the poll.")}</p>`
    );
  }
  return html`
    <div class="spread next">
      <p><span class="muted">${gettext("Next:")}</span> ${unasked[0].text}</p>
      <${Options} ...${props} />
    </div>`;
}

export function MakeUp({ view, scene, asking }) {
  const [isOpen, setOpen] = useState(location.hash === "#ask");
  const [own, setOwn] = useState({ seconds: asking.seconds, anonymous: false });
  const [refusal, setRefusal] = useState("");
  function close() {
    history.replaceState(null, "", location.pathname);
    setOpen(false);
    setRefusal("");
  }
  async function ask(content) {
    const { ok, data } = await api(`${page.api}questions/`, { content, ...own, ask: true });
    if (ok) close();
    else setRefusal(data.detail);
  }
  return html`
    ${
      scene.phase !== "asking" &&
      html`<button class=${scene.count || view.unasked.length ? "" : "primary big"} data-key="q" aria-keyshortcuts="q"
        onClick=${() => setOpen(true)}>${gettext("Make up a question")}${hint("q")}</button>`
    }
    ${
      isOpen &&
      html`<${Dialog} title=${gettext("Make up a question")} onClose=${close}>
        <${QuickQuestion} onAsk=${ask}>
          <${Options} asking=${own} setAsking=${(part) => setOwn({ ...own, ...part })} />
          ${refusal && html`<p class="notice danger" role="alert">${refusal}</p>`}
        <//>
      <//>`
    }`;
}

export function Unasked({ view: { unasked }, offer, act, asking }) {
  const ask = offer("ask");
  if (!ask) return null;
  const actionFor = ({ number: question }) =>
    question === asking.question
      ? { ...ask, ...asking }
      : { ...ask, question, seconds: asking.seconds };
  return html`
    <section class="card stack tight unasked">
      <h2>${gettext("Still to ask")}</h2>
      <ul class="plain">
        ${unasked.map(
          (each) => html`
            <li key=${each.number}>
              <span>${each.text} ${each.anonymous && html`<span class="badge">${gettext("Anonymous")}</span>`}</span>
              <${Press} class="quiet small" action=${actionFor(each)} act=${act}>
                ${gettext("Ask it")}<span class="visually-hidden">: ${each.text}</span>
              <//>
            </li>`,
        )}
      </ul>
    </section>`;
}
