import { toast } from "/static/recreo/notices.js";
import { api } from "/static/recreo/rest.js";
import { html, render, useEffect, useState } from "/static/recreo/ui.js";
import { format, gettext, pgettext } from "/static/recreo/words.js";
import { Header, loadGame, page, Stage } from "./frame.js";
import { Icon } from "./icon.js";

const STEP_MS = 1200;

async function loadFrames() {
  const frames = [];
  for (let more = true; more; ) {
    const { ok, data } = await api(`tables/${page.id}/replay/?start=${frames.length}`);
    if (ok) frames.push(...data.results);
    else toast(data.detail);
    more = ok && data.next;
  }
  return frames;
}

function Replay({ Game, frames }) {
  const [at, setAt] = useState(0);
  const [playing, setPlaying] = useState(false);
  const last = frames.length - 1;
  useEffect(() => {
    if (at === last) setPlaying(false);
    const timer = playing && at < last && setTimeout(() => setAt(at + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, at]);
  const control = (icon, label, disabled, onClick) =>
    html`<button class="icon" aria-label=${label} disabled=${disabled} onClick=${onClick}><${Icon} name=${icon} /></button>`;
  const position = format(gettext("Move %(at)s of %(last)s"), { at, last });
  const toggle = playing ? pgettext("replay", "Pause") : pgettext("replay", "Play");
  return html`
    <${Header} backTo=${page.urls.table} backLabel=${gettext("Back to the table")}>
      <span class="badge primary">${position}</span>
    <//>
    <${Stage} table=${frames[at]}><${Game} table=${frames[at]} act=${async () => false} /><//>
    <footer class="table-status replay-controls">
      ${control("back", gettext("Previous move"), at === 0, () => setAt(at - 1))}
      ${control(playing ? "pause" : "play", toggle, at === last, () => setPlaying(!playing))}
      ${control("next", gettext("Next move"), at === last, () => setAt(at + 1))}
      <input type="range" min="0" max=${last} value=${at} aria-label=${gettext("Replay")}
        aria-valuetext=${position} onInput=${(event) => setAt(event.target.valueAsNumber)} />
    </footer>`;
}

Promise.all([loadGame(), loadFrames()]).then(([Game, frames]) => {
  if (frames.length)
    render(html`<${Replay} Game=${Game} frames=${frames} />`, document.getElementById("table"));
});
