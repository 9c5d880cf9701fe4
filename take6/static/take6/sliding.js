import { reducedMotion, useLayoutEffect, useMemo } from "/static/recreo/ui.js";

const SLIDE = { duration: 520, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

const cardsIn = (root) => [...(root?.querySelectorAll(".t6-board [data-card]") ?? [])];

/** When `sceneId` changes, each card in `root` slides from where it was to where it now is. */
export function useSliding(root, sceneId) {
  // Measured while rendering, when the page still shows the scene before.
  const before = useMemo(
    () =>
      new Map(
        cardsIn(root.current).map((card) => [card.dataset.card, card.getBoundingClientRect()]),
      ),
    [sceneId],
  );
  useLayoutEffect(() => {
    if (reducedMotion() || before.size === 0) return;
    for (const card of cardsIn(root.current)) {
      for (const animation of card.getAnimations()) animation.cancel();
      const from = before.get(card.dataset.card);
      if (from) slide(card, from, card.getBoundingClientRect());
      else card.animate({ transform: ["scaleX(0)", "none"] }, 260);
    }
  }, [sceneId]);
}

function slide(card, from, to) {
  const x = from.left + from.width / 2 - (to.left + to.width / 2);
  const y = from.top + from.height / 2 - (to.top + to.height / 2);
  if (Math.hypot(x, y) < 1) return;
  const start = `translate(${x}px, ${y}px) scale(${from.height / to.height})`;
  card.animate({ transform: [start, "none"], zIndex: [5, 5] }, SLIDE);
}
