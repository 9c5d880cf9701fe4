// A table's sound, which is off until a player turns it on. Their browser remembers that.
import { allowSound, CALL, CHEER, play } from "/static/recreo/tunes.js";
import { useEffect, useRef, useState } from "/static/recreo/ui.js";

const KEY = "table-sound";
const KNOCK = [[196, 0, 0.05]];

/** A knock for a move, a call for one's own turn, a tune for the end. Gives [isOn, toggle]. */
export function useTableSound(table, isAwaited) {
  const [isOn, setOn] = useState(() => KEY in localStorage);
  const wasAwaited = useRef(false);
  useEffect(() => {
    if (!isOn) return;
    addEventListener("click", allowSound);
    return () => removeEventListener("click", allowSound);
  }, [isOn]);
  useEffect(() => {
    const isCalled = isAwaited && !wasAwaited.current;
    wasAwaited.current = isAwaited;
    if (!isOn || !table || table.closed) return;
    play(table.status === "finished" ? CHEER : isCalled ? CALL : KNOCK);
  }, [JSON.stringify(table?.view)]);
  const toggle = () => {
    if (isOn) localStorage.removeItem(KEY);
    else {
      localStorage.setItem(KEY, "on");
      allowSound();
      play(CALL);
    }
    setOn(!isOn);
  };
  return [isOn, toggle];
}
