import { showConnection } from "/static/recreo/connection-status.js";
import { toast } from "/static/recreo/notices.js";
import { once } from "/static/recreo/once.js";
import { api } from "/static/recreo/rest.js";
import { Socket } from "/static/recreo/socket.js";
import { useCallback, useEffect, useState } from "/static/recreo/ui.js";

// The server sends up to 8 views ahead of the last one acknowledged.
const ACKNOWLEDGE_EVERY = 4;
// By then the rest of the hall has been sent the same view.
const ACKNOWLEDGE_AFTER_MS = 100;

const showRefusal = (reply) => toast(reply.detail);

/**
 * A live table: { table, act, online, socket, refusal }. `table` is null until it arrives, and
 * `refusal` is set if this person may no longer see it. A double press acts once, unless it is
 * `act(action, { repeats: true })`. With `onward`, it becomes the person's next table of the same
 * occasion, and `former` is the last that was heard of the one before, and when.
 */
export function useTable(id, { screen = "", path = `/ws/tables/${id}/`, onward = false } = {}) {
  const [table, setTable] = useState(null);
  const [former, setFormer] = useState(null);
  const [online, setOnline] = useState(false);
  const [refusal, setRefusal] = useState(null);
  const [socket] = useState(() => {
    let count = 0;
    let heard = null;
    const opened = new Socket(`${path}?screen=${screen}${onward ? "&onward=1" : ""}`, {
      onMessage(frame) {
        if (heard && heard.table.id !== frame.id) {
          opened.url = opened.url.replace(`/${heard.table.id}/`, `/${frame.id}/`);
          setFormer(heard);
        }
        heard = { table: frame, at: performance.now() };
        setTable(frame);
        if (++count % ACKNOWLEDGE_EVERY !== 1) return;
        setTimeout(() => opened.send({ type: "ack", count }), ACKNOWLEDGE_AFTER_MS);
      },
      async onStatus(isOnline) {
        count = 0;
        setOnline(isOnline);
        showConnection(isOnline);
        // A browser is not told why a socket was refused, so ask.
        if (isOnline || opened.failures < 2) return;
        const { status, data } = await api(`tables/${id}/`);
        if (status === 401) location.reload();
        if (status !== 403 && status !== 404) return;
        opened.close();
        showConnection(true);
        setRefusal(data);
      },
    });
    return opened;
  });
  useEffect(() => () => socket.close(), []);

  const act = useCallback((action, { onRefusal = showRefusal, repeats = false } = {}) => {
    const send = async () => {
      const reply = await socket.request(action);
      if (!reply.ok) onRefusal(reply);
      return reply.ok;
    };
    // By the second press the turn may have moved on, and the button with it.
    return repeats ? send() : once(JSON.stringify({ ...action, turn: null }), send);
  }, []);
  return { table, former, act, online, socket, refusal };
}
