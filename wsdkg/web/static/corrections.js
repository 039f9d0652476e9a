// The senses that the user has chosen, in every text of this tab, and their download.

import { post } from "./api.js";
import { $, count, el, onSubmit } from "./dom.js";

let texts = JSON.parse(sessionStorage.getItem("corrections")) ?? []; // as /api/training takes them
let unsaved = sessionStorage.getItem("unsaved") === "true";

const find = ({ text, lang }) => texts.find((each) => each.text === text && each.lang === lang);

export const spanOf = ({ start, end }) => `${start}-${end}`;

/** Return the chosen synsets of a text, by their spans. */
export const labelsOf = (source) =>
  new Map(find(source)?.labels.map((label) => [spanOf(label), label.synset]));

/** Choose a synset, or null for none, for a word. It replaces the choices for its rivals. */
export function set(source, word, synset, rivals) {
  if (!find(source)) texts.push({ text: source.text, lang: source.lang, labels: [] });
  const entry = find(source);
  const gone = [word, ...(synset ? rivals : [])].map(spanOf);
  entry.labels = entry.labels.filter((label) => !gone.includes(spanOf(label)));
  if (synset) entry.labels.push({ start: word.start, end: word.end, synset });
  texts = texts.filter((each) => each.labels.length);
  store(texts.length > 0);
}

function store(changed) {
  unsaved = changed;
  try {
    sessionStorage.setItem("unsaved", unsaved);
    sessionStorage.setItem("corrections", JSON.stringify(texts));
  } catch {
    // Storage is full: they stay in memory, and leaving the page still asks first.
  }
  summarise();
}

function summarise() {
  const total = texts.reduce((sum, each) => sum + each.labels.length, 0);
  $("training").hidden = !total;
  $("corrected").textContent =
    count(total, "label") + (texts.length > 1 ? ` in ${texts.length} texts` : "");
}

export function start(redraw) {
  summarise();
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  $("discard").addEventListener("click", () => {
    if (unsaved && !confirm("Discard the labels that you have not downloaded?")) return;
    texts = [];
    store(false);
    redraw();
  });
  onSubmit($("training"), async (signal) => {
    const method = $("fill").checked ? $("method").value : null;
    const href = URL.createObjectURL(await post("training", { texts, method }, signal));
    el("a", { href, download: "labelled.conllu" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    store(false);
    return "Next: wsdkg train encoder labelled.conllu -o my-model";
  });
}
