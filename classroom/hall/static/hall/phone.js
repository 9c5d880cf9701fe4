// A student's screen.
import { html, useEffect } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { page } from "./live.js";

/** `own` is what the header says of a student who has checked in. */
export function PhoneFrame({ isPresent, own, children }) {
  // A second scan's ticket must not wait here until the teacher unticks this student.
  if (isPresent) page.ticket = "";
  return html`
    <div class="phone">
      <header class="spread">
        <a href=${page.home}>${page.title}</a>
        ${isPresent && html`<span class="me">${own}</span>`}
      </header>
      ${children}
    </div>`;
}

export function CheckIn({ offer, act }) {
  const checkIn = offer("check_in");
  useEffect(() => {
    if (page.ticket) act({ ...checkIn, code: page.ticket });
    page.ticket = "";
  }, []);
  const submit = (event) => {
    event.preventDefault();
    act({ ...checkIn, code: event.target.elements.code.value });
  };
  return html`
    <main class="stage">
      <h1>${gettext("Check in")}</h1>
      <form class="stack" onSubmit=${submit}>
        <label for="code">${gettext("The code on the screen")}</label>
        <input id="code" name="code" class="join-code-field" required maxlength="12"
          autocomplete="off" autocapitalize="characters" spellcheck=${false} />
        <button class="primary big">${gettext("Check in")}</button>
      </form>
    </main>`;
}
