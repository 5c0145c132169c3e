// Text and elements. Strings only ever become text nodes, never markup.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} classes @param {...(Node|string)} children
 */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

/** @param {string} text @param {string} purpose @param {() => void} act */
function button(text, purpose, act) {
  const made = element("button", "", text);
  made.title = purpose;
  made.addEventListener("click", act);
  return made;
}

/** Takes more children than a spread can. @param {HTMLElement} parent @param {Node[]} children */
function fill(parent, children) {
  parent.replaceChildren();
  children.forEach((child) => parent.append(child));
}

/**
 * Shows a run of a pane's elements, or its start if it does not fit. Unlike scrollIntoView, this never
 * scrolls the whole page.
 * @param {HTMLElement} pane @param {Element} first @param {Element} last
 */
function scrollWithin(pane, first, last) {
  const { top, bottom } = pane.getBoundingClientRect();
  const below = Math.max(0, last.getBoundingClientRect().bottom - bottom);
  pane.scrollTop += Math.min(below, first.getBoundingClientRect().top - top);
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} seconds */
function duration(seconds) {
  return Math.abs(seconds) < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

/** Such as 14:32:04, as the trace stamps it. @param {Match} match @param {number} time */
function timeOfDay({ clockAtZero }, time) {
  return clockAtZero === null ? null : new Date((clockAtZero + time) * 1000).toISOString().slice(11, 19);
}

/** @param {number} seconds */
function offset(seconds) {
  return (seconds < 0 ? "\u2212" : "+") + duration(Math.abs(seconds));
}

/** @param {...(string|null|false|undefined)} parts */
function dotted(...parts) {
  return parts.filter(Boolean).join(" \u00b7 ");
}

/** @param {string} path @param {number} line */
function place(path, line) {
  return `${shortened(path.split(/[\\/]/).pop() ?? path, 18)}:${line}`;
}

/** Keeps the end, where the names of logs and streams differ. @param {string} name @param {number} length */
function shortened(name, length) {
  const letters = [...name];
  return letters.length > length ? `\u2026${letters.slice(1 - length).join("")}` : name;
}

/** Lets a name such as "MyGame:client" wrap after its punctuation. @param {string} name */
function breakable(name) {
  return name.split(/(?<=[:/_])/).flatMap((part) => [part, element("wbr", "")]);
}

/** @param {Key} key */
function fateOf(key) {
  if (key.verdict !== "none") return key.verdict;
  if (key.rolledBack) return "rolled back";
  return key.resolved === null ? "no answer seen" : "caught up";
}
