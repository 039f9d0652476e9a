// Building and driving the page. Strings only ever become text nodes or attribute values.

export const $ = (id) => document.getElementById(id);
export const POS = { n: "noun", v: "verb", a: "adjective", r: "adverb" };

/** Return an element. Attributes named on… are listeners; null and false are left out. */
export function el(tag, attributes = {}, ...children) {
  const node = ["svg", "path"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const shorten = (text, n) => (text.length > n ? `${text.slice(0, n - 1).trimEnd()}…` : text);
export const synsetLink = (id) => `#explore/${encodeURIComponent(id)}`;

export function languageName(code) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(code);
  } catch {
    return code;
  }
}

export function languageMenu(select, about, none = "detect") {
  const names = about.languages.map((code) => new Option(languageName(code), code));
  fill(select, new Option(none, ""), names);
}

export function report(place, message, kind = "") {
  const status = place.querySelector(".status") ?? place;
  status.className = `status ${kind}`;
  status.textContent = message;
}

/** Run work(signal) and show its failure in the form. A newer job of that form cancels it. */
export async function attempt(form, work) {
  form.job?.abort();
  const { signal } = (form.job = new AbortController());
  report(form, "Working… A method's first use loads its model.", "busy");
  try {
    const message = await work(signal);
    if (!signal.aborted) report(form, message ?? "");
  } catch (error) {
    if (!signal.aborted) report(form, error.message, "error");
  }
}

export function onSubmit(form, work) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(form, work);
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    form.requestSubmit();
  });
}

const MAX_FILE = 1_000_000; // bytes

/** Let a dropped or opened file fill a text box. */
export function acceptFiles(box, loaded = () => {}) {
  async function read(file) {
    if (file.size > MAX_FILE) {
      return report(box.form, `${file.name} is over 1 MB: use the command line`, "error");
    }
    try {
      box.value = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    } catch {
      return report(box.form, `${file.name} is not UTF-8 text: paste its text instead`, "error");
    }
    report(box.form, "");
    loaded();
  }
  box.addEventListener("dragenter", () => box.classList.add("dropping"));
  box.addEventListener("dragleave", () => box.classList.remove("dropping"));
  box.addEventListener("drop", (event) => {
    box.classList.remove("dropping");
    if (event.dataTransfer.files.length) read(event.dataTransfer.files[0]);
  });
  document.querySelector(`[data-open="${box.id}"]`)?.addEventListener("click", () => {
    el("input", { type: "file", onchange: ({ target }) => read(target.files[0]) }).click();
  });
}

/** Make the .word elements in a container one tab stop, moved along by the arrow keys. */
export function rove(container, choose) {
  container.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".word")) return;
    container.querySelector('.word[tabindex="0"]')?.setAttribute("tabindex", -1);
    target.tabIndex = 0;
    choose(target);
  });
  container.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const words = [...container.querySelectorAll(".word")];
    const at = words.indexOf(event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: words.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    words[to]?.focus();
  });
}
