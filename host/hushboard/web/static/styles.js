// CSS that only some games need, loaded by the module that uses it.

import { h } from "./dom.js";

const loading = [];

/** `beside` is the caller's `import.meta.url`. */
export function styles(beside, ...files) {
  for (const file of files) {
    const link = h("link", { rel: "stylesheet", href: new URL(file, beside) });
    loading.push(new Promise((resolve) => Object.assign(link, { onload: resolve, onerror: resolve })));
    document.head.append(link);
  }
}

/** A page that did not wait for this would first be drawn bare. */
export const stylesLoaded = () => Promise.all(loading);
