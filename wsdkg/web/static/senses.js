// The panel that describes a word's candidate senses.

import { get } from "./api.js";
import { POS, count, el, languageName, synsetLink } from "./dom.js";

const MAX_WORDS = 6; // synonyms, or translations into one language
const lookups = new Map();

function lookup(word, lang) {
  const key = `${lang}:${word}`;
  if (!lookups.has(key)) {
    const forget = () => (lookups.delete(key), []);
    lookups.set(key, get("lookup", { word: key }).catch(forget));
  }
  return lookups.get(key);
}

/** Return the terms and values of a list that describes a sense or synset. */
export function facts({ synonyms = [], translations = [], sumo, domains = [] }, most = MAX_WORDS) {
  const rows = new Map([["Synonyms", synonyms]]);
  for (const translation of translations) {
    const [code, ...word] = translation.split(":");
    rows.set(languageName(code), [...(rows.get(languageName(code)) ?? []), word.join(":")]);
  }
  rows.set("SUMO", sumo ? [sumo] : []).set("Domains", domains);
  return [...rows]
    .filter(([, words]) => words.length)
    .flatMap(([term, words]) => [
      el("dt", {}, term),
      el("dd", { title: words.length > most && words.join(", ") },
        words.slice(0, most).join(", "), words.length > most && ", …"),
    ]);
}

function scoreBar({ method, word }, id) {
  const score = word?.ranking.find(([other]) => other === id)?.[1];
  const share = score === undefined ? "–" : `${Math.round(100 * score)}%`;
  const bar = el("span");
  bar.style.width = score ? share : 0;
  return el("div", { class: "score" },
    el("span", { title: method }, method), el("span", { class: "bar" }, bar), el("span", {}, share));
}

/**
 * Return the heading and the candidates of the first of some opinions, each {method, word}.
 * With correct(synset), each candidate has a button; label is the synset chosen so.
 */
export function candidates(opinions, senses, { label, correct } = {}) {
  const { word } = opinions[0];
  const { lemma, pos } = senses[word.choice ?? word.ranking[0][0]];
  const about = [POS[pos], count(word.ranking.length, "sense"), word.step && `by ${word.step}`];
  const items = word.ranking.map(([id], at) => {
    const sense = senses[id];
    const list = el("dl", { class: "facts" }, facts(sense));
    lookup(sense.lemma, word.lang).then((rows) => {
      list.replaceChildren(...facts(rows.find((row) => row.synset === sense.synset) ?? sense));
    });
    const mine = label === sense.synset;
    const kind = mine ? "corrected" : id === word.choice && !label ? "best" : "";
    const toggle = () => correct(mine ? null : sense.synset);
    return el("li", { class: `sense ${kind}` },
      el("p", { class: "gloss" },
        correct && at < 9 && el("kbd", {}, `${at + 1}`), sense.gloss ?? "(no gloss)"),
      opinions.map((opinion) => scoreBar(opinion, id)),
      list,
      el("footer", {},
        el("a", { href: synsetLink(sense.synset), title: "Explore this synset" }, sense.synset),
        correct && el("button", { "aria-pressed": `${mine}`, onclick: toggle },
          mine ? "✓ Your choice" : id === word.choice ? "Confirm" : "Use this sense")));
  });
  return {
    heading: [
      el("h2", { lang: word.lang }, lemma),
      el("p", { class: "muted" }, about.filter(Boolean).join(" · ")),
    ],
    list: el("ol", {}, items),
  };
}
