// Cypher, with the cookbook as a menu and the result as a table or a picture.

import { post } from "./api.js";
import { $, attempt, count, el, fill, onSubmit, synsetLink } from "./dom.js";
import { draw } from "./picture.js";

const MAX_SHOWN = 1000; // rows
let result = null;

function written(value) {
  if (value === null || typeof value !== "object") return String(value);
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  const shape = Object.keys(value).join();
  if (shape === "labels,properties") return `(:${value.labels} ${written(value.properties)})`;
  if (shape === "type,properties") return `[:${value.type}]`;
  if (shape === "nodes,relationships" && Array.isArray(value.nodes)) {
    const step = (node, at) => (at ? `-${written(value.relationships[at - 1])}-` : "") + `(${node.properties?.id})`;
    return value.nodes.map(step).join("");
  }
  return `{${Object.entries(value).map(([key, item]) => `${key}: ${written(item)}`).join(", ")}}`;
}

async function showAs(picture) {
  const drawable = picture && result.graph?.nodes.length > 0;
  $("as-table").ariaPressed = !picture;
  $("as-graph").ariaPressed = picture;
  $("rows").hidden = picture;
  $("result-graph").hidden = !drawable;
  $("no-graph").hidden = !picture || drawable;
  $("no-graph").textContent = result.note ?? "the result is empty";
  if (!drawable) return;
  await draw($("result-graph"), result.graph, (node) => {
    if (node.kind === "Synset") location.hash = synsetLink(node.id);
  });
}

function parameters() {
  try {
    return JSON.parse($("parameters").value.trim() || "{}");
  } catch {
    throw new Error('The parameters must be JSON, such as {"lemma": "bank"}');
  }
}

async function run(signal) {
  $("answer").hidden = true;
  result = await post("cypher", { query: $("query").value, parameters: parameters() }, signal);
  const { columns, rows } = result;
  const cell = (value) => el("td", { class: value === null && "null" }, written(value));
  fill($("rows"), el("table", {},
    el("thead", {}, el("tr", {}, columns.map((name) => el("th", { scope: "col" }, name)))),
    el("tbody", {}, rows.slice(0, MAX_SHOWN).map((row) => el("tr", {}, row.map(cell))))));
  const cut = rows.length > MAX_SHOWN ? `The first ${MAX_SHOWN.toLocaleString("en")} of ` : "";
  $("row-count").textContent = cut + count(rows.length, "row");
  $("answer").hidden = false;
  await showAs(result.graph?.edges.length > 0);
}

export function start({ cookbook }) {
  const form = $("cypher-form");
  fill($("cookbook"), new Option("Choose a query, or write your own", ""),
    cookbook.map(({ name, purpose }) => new Option(purpose, name)));
  $("cookbook").addEventListener("change", ({ target }) => {
    const recipe = cookbook[target.selectedIndex - 1];
    if (!recipe) return;
    // Its opening comment repeats the menu and the parameters.
    $("query").value = recipe.query.replace(/^(\/\/.*\n)+/, "").trimEnd();
    $("parameters").value = JSON.stringify(recipe.parameters, null, 1).replace(/\n */g, " ");
    form.requestSubmit();
  });
  onSubmit(form, run);
  $("as-table").addEventListener("click", () => showAs(false));
  $("as-graph").addEventListener("click", () => attempt(form, () => showAs(true)));
}
