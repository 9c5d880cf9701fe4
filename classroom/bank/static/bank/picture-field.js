// Adding a picture to a question, from a file or from the clipboard.
import { toast } from "/static/recreo/notices.js";
import { send } from "/static/recreo/rest.js";
import { html, useRef, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { Field } from "./fields.js";

export function usePictureUpload(bank, { set }) {
  const [isBusy, setBusy] = useState(false);
  async function add(file) {
    const body = new FormData();
    body.append("file", file);
    setBusy(true);
    const { ok, data } = await send("POST", `${bank}pictures/`, body);
    setBusy(false);
    if (ok) set({ picture: data });
    else toast(data.detail);
  }
  // Text that is copied from a word processor comes with a picture of itself.
  function onPaste({ clipboardData: pasted }) {
    if (pasted.files.length && !pasted.getData("text/plain")) add(pasted.files[0]);
  }
  return { add, onPaste, isBusy };
}

export function PictureField({ draft: { picture }, set, upload }) {
  const chooser = useRef();
  function choose({ target }) {
    if (target.files.length) upload.add(target.files[0]);
    target.value = "";
  }
  const label = picture ? gettext("Change the picture") : gettext("Add a picture");
  return html`
    <div class="row">
      ${picture && html`<img class="bank-thumbnail" src="/pictures/${picture.key}/small.webp" alt="" />`}
      <input ref=${chooser} type="file" accept="image/*" hidden onChange=${choose} />
      <button type="button" class="small" onClick=${() => chooser.current.click()}>${label}</button>
      ${
        picture &&
        html`<button type="button" class="small quiet" onClick=${() => set({ picture: null })}>
          ${gettext("Remove the picture")}
        </button>`
      }
      <span class="muted" role="status">${upload.isBusy && gettext("Sending the picture…")}</span>
    </div>
    ${
      picture &&
      html`<${Field} draft=${picture} set=${(part) => set({ picture: { ...picture, ...part } })}
        name="description" maxlength="500" label=${gettext("What the picture shows")}
        help=${gettext("It is read to students who cannot see it. Do not give the answer away.")} />`
    }`;
}
