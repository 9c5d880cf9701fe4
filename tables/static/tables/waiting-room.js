import { toast } from "/static/recreo/notices.js";
import { html, useRef, useState } from "/static/recreo/ui.js";
import { format, gettext, list } from "/static/recreo/words.js";
import { nameOf, Player } from "./player.js";

/** For a rematch: who played the game before it, and has not sat down yet. */
export function stillExpected({ rematch_state: again }) {
  if (!again?.expected.length) return "";
  return format(gettext("Still expected: %(names)s."), { names: list(again.expected) });
}

export function WaitingRoom({ page, table, act }) {
  const offered = (type) => table.legal.filter((action) => action.type === type);
  const [start] = offered("start");
  const seated = table.seat !== null;
  const count = { taken: table.seats.length, most: page.maxSeats };
  return html`
    <div class="waiting-room stack">
      <section class="card stack">
        <header>
          <h2>${gettext("Waiting for players")}</h2>
          <p class="muted small">
            ${format(gettext("%(taken)s of %(most)s seats taken"), count)} · ${page.description}
          </p>
        </header>
        <ul class="plain stack tight" aria-live="polite">
          ${table.seats.map((seat) => html`<${Sitter} key=${seat.number} ...${{ page, seat, act, seated }} />`)}
        </ul>
        ${stillExpected(table) && html`<p class="notice small" role="status">${stillExpected(table)}</p>`}
        ${offered("add_bot").length > 0 && html`<${Bots} page=${page} offers=${offered("add_bot")} act=${act} />`}
        ${seated && page.sharesDevices && count.taken < count.most && html`<${GuestForm} act=${act} />`}
        ${
          seated &&
          html`<button class="primary big" disabled=${!start} onClick=${() => act(start)}>
            ${start ? gettext("Start the game") : format(gettext("Needs %(count)s players"), { count: page.minSeats })}
          </button>`
        }
      </section>
      <${Invitation} link=${page.urls.link} />
    </div>`;
}

/** From the gentlest to the strongest. */
function Bots({ page, offers, act }) {
  const offer = ([bot, label]) => html`
    <button class="small" onClick=${() => act(offers.find((action) => action.bot === bot))}>
      <span>+ ${label}</span>${page.botBlurbs[bot] && html`<small>${page.botBlurbs[bot]}</small>`}
    </button>`;
  return html`
    <div class="add-bot" role="group" aria-label=${gettext("Add a bot")}>
      <span class="muted small">${gettext("Add a bot")}</span>
      ${Object.entries(page.bots).map(offer)}
    </div>`;
}

function Invitation({ link }) {
  const field = useRef();
  const select = () => field.current.select();
  const copy = () => {
    select();
    // Plain HTTP has no `navigator.clipboard`.
    if (document.execCommand("copy")) toast(gettext("The link is copied."), "success");
  };
  return html`
    <div class="card stack tight">
      <label for="invitation">${gettext("Send this link to invite someone")}</label>
      <div class="one-line">
        <input id="invitation" ref=${field} readonly value=${link} onFocus=${select} />
        <button onClick=${copy}>${gettext("Copy")}</button>
      </div>
    </div>`;
}

function Sitter({ page, seat, act, seated }) {
  const removable = seated && (seat.bot || (seat.guest && seat.user === page.user));
  return html`
    <li class="sitter">
      <${Player} seat=${seat} size="2.5rem" note=${page.bots[seat.bot]} />
      ${
        removable &&
        html`<button class="quiet icon" aria-label=${format(gettext("Remove %(name)s"), { name: nameOf(seat) })}
          onClick=${() => act({ type: "remove_seat", seat: seat.number })}>✕</button>`
      }
    </li>`;
}

function GuestForm({ act }) {
  const [name, setName] = useState("");
  const add = async (event) => {
    event.preventDefault();
    if (await act({ type: "add_guest", name })) setName("");
  };
  return html`
    <form onSubmit=${add}>
      <label class="muted small" for="guest">${gettext("Another player on this device")}</label>
      <div class="one-line">
        <input id="guest" placeholder=${gettext("Their name")} maxlength="40" required value=${name}
          autocomplete="off" onInput=${(event) => setName(event.target.value)} />
        <button>${gettext("Add")}</button>
      </div>
    </form>`;
}
