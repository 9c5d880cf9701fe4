// An attempt: one question at a time while it is open, and all of them afterwards.
import { AnswerForm } from "/static/bank/answer.js";
import { Revealed } from "/static/bank/key.js";
import { Question } from "/static/bank/question.js";
import { Countdown, useNow } from "/static/recreo/clock.js";
import { toast } from "/static/recreo/notices.js";
import { api, send } from "/static/recreo/rest.js";
import { synchronise } from "/static/recreo/server-time.js";
import { classes, html, pageData, render, useEffect, useRef, useState } from "/static/recreo/ui.js";
import { format, gettext, ngettext, number } from "/static/recreo/words.js";
import { openOutbox } from "./outbox.js";

const page = pageData("attempt");
const CLOCK_SHOWN_FOR_MS = 3600_000;
synchronise(page.sheet.now, performance.now());

function useSheet() {
  const [sheet, setSheet] = useState(page.sheet);
  const [refusals, setRefusals] = useState({});
  const [, redraw] = useState();
  // A sheet that was asked for before an answer was saved lacks that answer.
  const saves = useRef(0);
  async function refresh() {
    const [askedAt, before] = [performance.now(), saves.current];
    const { ok, data } = await api(page.api);
    if (!ok) return;
    synchronise(data.now, askedAt);
    if (saves.current === before) setSheet(data);
    else refresh();
  }
  const [outbox] = useState(() =>
    openOutbox(page.api, (outcome) => {
      redraw({});
      if (!outcome) return;
      const { id, reply, refusal, isOver } = outcome;
      saves.current += 1;
      setRefusals((old) => ({ ...old, [id]: refusal }));
      const answered = (each) => (reply && each.id === Number(id) ? { ...each, reply } : each);
      setSheet((old) => ({ ...old, questions: old.questions.map(answered) }));
      if (isOver) refresh();
    }),
  );
  useEffect(() => {
    // Another device may have answered meanwhile.
    const catchUp = async () => !document.hidden && (await outbox.flush()) && refresh();
    catchUp();
    document.addEventListener("visibilitychange", catchUp);
    addEventListener("online", catchUp);
  }, []);
  return { sheet, setSheet, refresh, outbox, refusals };
}

function Attempt() {
  const state = useSheet();
  return html`<${state.sheet.has_ended || page.reads_only ? Review : Answering} ...${state} />`;
}

const nameOf = (place, questions) =>
  format(gettext("Question %(n)s of %(total)s"), { n: place + 1, total: questions.length });

function Answering({ sheet: { questions, ends }, setSheet, refresh, outbox, refusals }) {
  const waiting = outbox.waiting();
  const replyTo = (question) => waiting[question.id] ?? question.reply;
  const unanswered = questions.filter((each) => !replyTo(each));
  const [place, setPlace] = useState(Math.max(0, questions.indexOf(unanswered[0])));
  const heading = useRef();
  const left = ends - useNow(1000);
  useEffect(() => {
    if (left <= 0) refresh();
  }, [left <= 0 && Math.floor(left / 3000)]);

  function goTo(next) {
    setPlace(next);
    heading.current.focus();
  }
  async function handIn() {
    const n = questions.filter((each) => !(each.reply || outbox.waiting()[each.id])).length;
    const gaps = ngettext("%(n)s question has no answer.", "%(n)s questions have no answer.", n);
    if (!confirm(`${n ? `${format(gaps, { n })} ` : ""}${gettext("Hand it in?")}`)) return;
    if (!(await outbox.flush()))
      return toast(gettext("It cannot be handed in until the connection is back."));
    const { ok, data } = await send("POST", `${page.api}hand-in/`, {});
    if (ok) setSheet(data);
    else toast(data.detail);
  }

  const question = questions[place];
  const isLast = place >= questions.length - 1;
  return html`
    <div class="spread">
      <h2 ref=${heading} tabindex="-1">${nameOf(place, questions)}</h2>
      ${left < CLOCK_SHOWN_FOR_MS && html`<${Countdown} until=${ends} urgentSeconds=${60} />`}
    </div>
    ${
      question &&
      html`<${Question} shown=${question} />
        <${AnswerForm} key=${question.id} shown=${question} saved=${replyTo(question)} eager
          onReply=${(reply) => outbox.put(question.id, reply)} />
        <${Saving} outbox=${outbox} refusal=${refusals[question.id]} isSaved=${question.reply} />`
    }
    <div class="row moves">
      <button disabled=${!place} onClick=${() => goTo(place - 1)}>${gettext("Previous question")}</button>
      <button class="primary" onClick=${isLast ? handIn : () => goTo(place + 1)}>
        ${isLast ? gettext("Hand it in") : gettext("Next question")}
      </button>
    </div>
    <nav class="row steps" aria-label=${gettext("Questions")}>
      ${questions.map(
        (each, n) => html`
          <button class=${classes("small", { answered: replyTo(each) })} aria-current=${n === place || undefined} onClick=${() => goTo(n)}>
            ${n + 1}${replyTo(each) && html`<span class="visually-hidden"> ${gettext("Saved")}</span>`}
          </button>`,
      )}
    </nav>`;
}

function Saving({ outbox, refusal, isSaved }) {
  const n = Object.keys(outbox.waiting()).length;
  const kept = ngettext(
    "No connection. %(n)s answer is kept on this device, and will be sent by itself.",
    "No connection. %(n)s answers are kept on this device, and will be sent by themselves.",
    n,
  );
  let said = isSaved && html`<p class="gain">✓ ${gettext("Saved")}</p>`;
  if (n && outbox.isStuck) said = html`<p class="notice warning">${format(kept, { n })}</p>`;
  else if (n) said = html`<p class="muted">${gettext("Sending…")}</p>`;
  else if (refusal) said = html`<p class="notice danger">${refusal}</p>`;
  return html`<div class="saving stack" role="status">${said}</div>`;
}

function Review({ sheet: { questions, mark, has_ended }, refusals }) {
  const refusal = Object.values(refusals).find(Boolean);
  return html`
    ${refusal && html`<p class="notice danger" role="alert">${gettext("That answer was not saved.")} ${refusal}</p>`}
    ${
      has_ended &&
      html`<p class="notice success spread" role="status">
        <b>${gettext("Handed in")}</b>${mark !== null && html`<b>${number(mark)} / 10</b>`}
      </p>`
    }
    ${questions.map(
      (question, place) => html`
        <section class="card stack tight">
          <h2>${nameOf(place, questions)} ${question.void && html`<span class="badge">${gettext("Voided")}</span>`}</h2>
          <${Question} shown=${question} />
          ${!question.reply && html`<p class="muted">${gettext("No answer")}</p>`}
          ${
            question.key
              ? html`<${Revealed} shown=${question} solution=${question.key} reply=${question.reply} score=${question.score} />`
              : question.reply &&
                html`<${AnswerForm} shown=${question} saved=${question.reply} disabled />`
          }
        </section>`,
    )}`;
}

render(html`<${Attempt} />`, document.getElementById("sheet"));
