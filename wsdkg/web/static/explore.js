// A walk from synset to synset. The address names the current one, so Back retraces it.

import { get } from "./api.js";
import { $, POS, attempt, el, fill, languageMenu, languageName, onSubmit, shorten, synsetLink } from "./dom.js";
import { draw, relationName } from "./picture.js";
import { facts } from "./senses.js";

const MAX_DRAWN = 22; // the panel lists them all
const MAX_TRAIL = 8;
let trail = [];

const caption = (words, fallback) => words.join(", ") || fallback;
const captionOf = (row) => caption(row.lemmas, shorten(row.gloss ?? row.neighbour, 40));

async function search(signal) {
  const word = $("lemma").value.trim();
  const senses = await get("lookup", { word, lang: $("lemma-lang").value }, signal)
    .catch((error) => get("synset", { id: word }, signal).then(() => [], () => Promise.reject(error)));
  fill($("senses"), senses.map((sense) => el("li", {},
    el("a", { href: synsetLink(sense.synset), title: sense.gloss },
      el("strong", {}, sense.lemma),
      el("span", { class: "muted" }, `${sense.lang} ${POS[sense.pos]}`),
      sense.gloss ?? sense.synset))));
  const link = synsetLink(senses[0]?.synset ?? word);
  if (location.hash === link) await visit(senses[0]?.synset ?? word, signal);
  location.hash = link;
}

/** Return the picture: a fair share of each relation, in a column on either side. */
function neighbourhood(synset, groups) {
  const turns = [...groups.values()].flatMap((rows, group) => rows.map((row, at) => ({ row, group, at })));
  const seen = new Set([synset.synset]);
  const rows = turns.sort((a, b) => a.at - b.at)
    .filter(({ row }) => !seen.has(row.neighbour) && seen.add(row.neighbour))
    .slice(0, MAX_DRAWN).sort((a, b) => a.group - b.group || a.at - b.at).map(({ row }) => row);
  const half = Math.ceil(rows.length / 2);
  const around = rows.map((row, at) => {
    const [side, place, size] = at < half ? [-1, at, half] : [1, at - half, rows.length - half];
    const y = (place - (size - 1) / 2) * (size > 6 ? 42 : 64);
    const x = side * (360 - 0.002 * y * y);
    return { id: row.neighbour, kind: "Synset", caption: captionOf(row), gloss: row.gloss, x, y };
  });
  const centre = { id: synset.synset, kind: "Synset", gloss: synset.gloss, centre: true, x: 0, y: 0 };
  return {
    nodes: [{ ...centre, caption: caption(synset.words.slice(0, 1), synset.synset) }, ...around],
    edges: rows.map((row) =>
      ({ from: synset.synset, to: row.neighbour, type: row.relation, dashes: row.borrowed })),
  };
}

async function visit(id, signal) {
  const synset = await get("synset", { id }, signal);
  const groups = new Map();
  for (const row of synset.neighbours) {
    if (!groups.has(row.relation)) groups.set(row.relation, []);
    groups.get(row.relation).push(row);
  }
  const title = caption(synset.words, id);
  const walking = $("explore-view").contains(document.activeElement) && !document.activeElement.closest("form");
  trail = [...trail.filter((step) => step.id !== id), { id, name: synset.words[0] ?? id }].slice(-MAX_TRAIL);
  fill($("trail"), trail.map((step) =>
    el("a", { href: synsetLink(step.id), "aria-current": step.id === id && "true" }, step.name)));
  for (const link of $("senses").querySelectorAll("a")) {
    link.ariaCurrent = link.getAttribute("href") === synsetLink(id) ? "true" : null;
  }
  const about = [languageName(synset.lang), POS[synset.pos], id, synset.ili];
  fill($("synset"),
    el("h2", { lang: synset.lang }, title),
    el("p", { class: "muted" }, about.filter(Boolean).join(" · ")),
    el("p", { class: "gloss" }, synset.gloss),
    el("dl", { class: "facts" }, facts({ ...synset, synonyms: [] }, Infinity)),
    [...groups].map(([relation, rows]) => [
      el("h3", {}, relationName(relation), rows.length > 1 && ` (${rows.length})`,
        rows.every((row) => row.borrowed) && " · borrowed through the ILI"),
      el("div", { class: "chips" }, rows.map((row) =>
        el("a", { href: synsetLink(row.neighbour), title: row.gloss }, shorten(captionOf(row), 44)))),
    ])).scrollTop = 0;
  if (walking) $("synset").focus({ preventScroll: true }); // the link just used is gone
  $("walk").hidden = false;
  $("neighbourhood").ariaLabel = `The neighbours of ${title}, which the panel lists`;
  await draw($("neighbourhood"), neighbourhood(synset, groups), (node) => {
    location.hash = synsetLink(node.id);
  });
}

export function show(id) {
  if (id) attempt($("explore-form"), (signal) => visit(id, signal));
}

export function start(about) {
  languageMenu($("lemma-lang"), about, "any");
  onSubmit($("explore-form"), search);
}
