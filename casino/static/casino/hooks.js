import { announce } from "/static/recreo/notices.js";
import { api } from "/static/recreo/rest.js";
import { useEffect, useRef, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";

/** Tells a screen reader each time `text` changes, or `occasion` does. */
export function useAnnouncement(text, occasion) {
  useEffect(() => {
    if (text) announce(text);
  }, [text, occasion]);
}

/** Finds a seat by number, even once its player has left the table. */
export function useSitters(table) {
  const known = useRef(new Map()).current;
  for (const seat of table.seats) known.set(seat.number, seat);
  return (number) => known.get(number) ?? { number, look: {} };
}

/** Why a player who `isStuck` cannot bet. */
export function useWhyNoBet(isStuck, credits) {
  const [why, setWhy] = useState("");
  useEffect(() => {
    if (!isStuck) return;
    const broke = gettext("You have too few credits to bet. Quizzes and practice earn more.");
    api("casino/me/").then(({ data }) => setWhy(data.limited_by ?? broke));
  }, [isStuck, credits]);
  return isStuck ? why : "";
}
