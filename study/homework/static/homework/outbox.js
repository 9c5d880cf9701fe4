// Answers wait on the device until the server has them, through a lost connection or a reload.
import { send } from "/static/recreo/rest.js";
import { serverNow } from "/static/recreo/server-time.js";

const RETRY_MS = 3000;

/** `onChange(outcome)` follows each change: with `{ id, reply }` if saved, `{ id, refusal }` if not. */
export function openOutbox(api, onChange) {
  const setting = `homework:${api}`;
  // Read each time, since another tab shares it.
  const waiting = () => JSON.parse(localStorage.getItem(setting)) ?? {};
  function keep(all) {
    if (Object.keys(all).length) localStorage.setItem(setting, JSON.stringify(all));
    else localStorage.removeItem(setting);
  }
  const outbox = { waiting, isStuck: false, put, flush };
  let flushing = null;

  function put(id, reply) {
    keep({ ...waiting(), [id]: { ...reply, given_at: new Date(serverNow()).toISOString() } });
    onChange();
    flush();
  }

  /** Resolves to whether the server has answered for all of them. */
  function flush() {
    flushing ??= sendAll().finally(() => {
      flushing = null;
    });
    return flushing;
  }

  async function sendAll() {
    for (let [next] = Object.entries(waiting()); next; [next] = Object.entries(waiting())) {
      const [id, reply] = next;
      const { ok, status, data } = await send("PUT", `${api}answers/${id}/`, reply);
      // Only the server's own no is final. Being signed out, or too fast, passes.
      outbox.isStuck = !ok && ![400, 404, 409].includes(status);
      if (outbox.isStuck) {
        onChange();
        return false;
      }
      const all = waiting();
      if (all[id]?.given_at === reply.given_at) delete all[id];
      keep(all);
      onChange(ok ? { id, reply } : { id, refusal: data.detail, isOver: status === 409 });
    }
    return true;
  }

  setInterval(flush, RETRY_MS);
  addEventListener("online", flush);
  return outbox;
}
