// Starts the four views, and shows the one that the address names.

import { get } from "./api.js";
import * as cypher from "./cypher.js";
import { $, report } from "./dom.js";
import * as explore from "./explore.js";
import * as parallel from "./parallel.js";
import * as text from "./text.js";

const VIEWS = new Map(Object.entries({ text, parallel, explore, cypher }));

function route() {
  const [asked, argument] = location.hash.slice(1).split("/");
  const shown = VIEWS.has(asked) ? asked : "text";
  for (const name of VIEWS.keys()) {
    $(`${name}-view`).hidden = name !== shown;
    document.querySelector(`header a[href="#${name}"]`).ariaCurrent = name === shown ? "page" : null;
  }
  VIEWS.get(shown).show?.(argument && decodeURIComponent(argument));
}

// A file that misses its box must not replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}

try {
  const about = await get("about");
  for (const view of VIEWS.values()) view.start(about);
  addEventListener("hashchange", route);
  route();
} catch (error) {
  report($("page-status"), error.message, "error");
}
