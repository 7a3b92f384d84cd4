// A game's own drawing and controls, with the plain ones wherever it brings none.

import * as hooks from "./hooks.js";
import * as plain from "./plain.js";

export async function loadPanels(game) {
  const own = game.has_panels ? await import(`/games/${game.name}/panels.js`) : {};
  return { ...hooks, ...plain, ...own };
}

/** Shows whichever page `choose` names, building it anew only when its key changes. */
export function pageSwitcher(choose) {
  let current = {};
  let queue = Promise.resolve();
  const turn = async (changed) => {
    const { key, build } = choose();
    if (key === current.key) return current.page.update?.(changed);
    const page = await build();
    // More may have arrived while the panels were loading.
    if (key !== choose().key) return;
    current.page?.close?.();
    current = { key, page };
    document.getElementById("page").replaceChildren(page.element);
    page.update?.({ has: () => true });
  };
  return (changed = new Set()) => {
    queue = queue.then(() => turn(changed)).catch(reportError);
  };
}
