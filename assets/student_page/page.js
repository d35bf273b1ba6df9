"use strict";

const byId = id => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const main = document.querySelector("main"), contents = byId("contents"), lecture = document.title;
const scenes = all("article");
const steps = scenes.flatMap((scene, i) => JSON.parse(scene.dataset.steps).map(([address, title], index) => {
  const place = `${i + 1}.${address.split("-")[3]}`, asks = address.endsWith("question");
  return { scene, index, address, asks, place: place + (asks ? "?" : ""), title };
}));
let at = 0;

// Showing a step

function setShown(part, shown) {
  part.classList.toggle("unseen", !shown);
  const findable = "onbeforematch" in part && !part.matches("span, .passing");
  if (shown) part.removeAttribute("hidden");
  else if (findable) part.setAttribute("hidden", "until-found");
}

function nameOf(step) {
  return [step.place + " " + step.scene.dataset.name, step.title].filter(Boolean).join(" · ");
}

function show(to) {
  const focused = document.activeElement, step = steps[to], { scene, index } = step;
  setShown(steps[at].scene, false);
  setShown(scene, true);
  at = to;
  for (const part of all("[data-from], [data-to]", scene)) {
    const { from = 0, to = Infinity } = part.dataset;
    setShown(part, +from <= index && index <= +to);
    part.classList.toggle("new", index > 0 && +from === index);
  }
  all(".line.new", scene).slice(0, -1).forEach(line => line.classList.remove("new"));
  all(".zoomed").forEach(picture => picture.classList.remove("zoomed"));
  document.title = nameOf(step) + (scene === scenes[0] ? "" : ` – ${lecture}`);
  Object.assign(byId("place"), { textContent: step.place, href: "#" + step.address });
  byId("next").textContent = step.asks ? "Reveal ›" : "Next ›";
  byId("back").setAttribute("aria-disabled", at === 0);
  byId("next").setAttribute("aria-disabled", at === steps.length - 1);
  if (focused.closest(".unseen")) refocus(focused, scene);
  say("");
}

/** What had the focus has gone, so its like in this step takes it. */
function refocus(focused, scene) {
  const alike = focused.matches("summary") && all("summary", scene).find(each => !each.closest(".unseen"));
  (alike || (focused.matches(".reveal") ? byId("next") : main)).focus({ preventScroll: true });
}

function scrollToNews() {
  const { scene, index } = steps[at];
  const news = all(".prose .new, .line.new", scene).pop();
  if (news) news.scrollIntoView({ block: "nearest" });
  else if (!index || scene.matches(".demo") && scene.querySelector(".caption.new")?.getBoundingClientRect().top < 0) scrollTo(0, 0);
}

/** The browser's Back undoes a jump, and never a step, whether that was by key, button or swipe. */
function go(to, how = "replaceState") {
  if (steps[to]) {
    history[to === at ? "replaceState" : how](null, "", "#" + steps[to].address);
    show(to);
    scrollToNews();
  }
}

function stepAt(hash) {
  return steps.findIndex(step => ["#" + step.address, "#" + step.scene.id].includes(hash));
}

function followAddress() {
  const to = location.hash ? stepAt(location.hash) : 0;
  const scene = stepAt(location.hash.match(/^#scene-\d+/)?.[0]);
  show(to < 0 ? Math.max(scene, 0) : to);
  scrollToNews();
  if (to < 0) say(`This lecture has no such step. Here is the start of ${scene < 0 ? "it" : "that scene"}.`);
}

/** The first step that shows this element. */
function stepOf(part) {
  const scene = part.closest("article");
  let index = 0;
  for (; part !== scene; part = part.parentElement) index = Math.max(index, part.dataset.from ?? 0);
  return steps.findIndex(step => step.scene === scene) + index;
}

let messageTimer;
function say(words, seconds) {
  clearTimeout(messageTimer);
  byId("message").textContent = words;
  if (seconds) messageTimer = setTimeout(say, seconds * 1000, "");
}

// Keys, buttons and swipes

addEventListener("hashchange", followAddress);
byId("back").onclick = () => go(at - 1);
byId("next").onclick = () => go(at + 1);

addEventListener("keydown", event => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (contents.open) {
    if (event.key === "Escape") contents.close();  // or a search field would first empty itself
    return;
  }
  const space = event.target.closest("button, summary") ? undefined : at + (event.shiftKey ? -1 : 1);
  const arrows = event.shiftKey ? {} : { ArrowRight: at + 1, ArrowLeft: at - 1 };  // with Shift, they select
  const to = { ...arrows, PageDown: at + 1, PageUp: at - 1, " ": space, Home: 0, End: steps.length - 1 }[event.key];
  if (to === undefined && event.key !== "/") return;
  event.preventDefault();
  if (event.key === "/") openContents(true);
  else go(to);
});

let swipeStart;
main.addEventListener("touchstart", ({ touches, target }) => {
  const table = target.closest(".table");
  const pans = visualViewport.scale > 1.05 || target.closest(".zoomed") || table?.scrollWidth > table?.clientWidth;
  swipeStart = touches.length > 1 || pans ? undefined : touches[0];
}, { passive: true });
main.addEventListener("touchend", ({ changedTouches: [lifted] }) => {
  if (!swipeStart || !getSelection().isCollapsed) return;
  const across = lifted.clientX - swipeStart.clientX, down = lifted.clientY - swipeStart.clientY;
  if (Math.abs(across) > Math.max(40, 1.5 * Math.abs(down))) go(at - Math.sign(across));
});

let lastTap = {};
function tapPicture(picture, event) {
  const isSecond = lastTap.picture === picture && event.timeStamp - lastTap.time < 500;
  lastTap = isSecond ? {} : { picture, time: event.timeStamp };
  if (isSecond && picture.classList.toggle("zoomed")) {
    const frame = picture.getBoundingClientRect(), growth = picture.scrollWidth / frame.width - 1;
    picture.scrollTo((event.clientX - frame.left) * growth, (event.clientY - frame.top) * growth);
  }
}

main.addEventListener("click", event => {
  const { target } = event, formula = target.closest(".tex"), picture = target.closest(".picture");
  if (target.closest("a")) return;
  if (target.matches(".reveal")) go(at + 1);
  else if (target.matches(".copy")) copy(derivationAsTex(target.parentElement));
  else if (picture) tapPicture(picture, event);
  else if (formula && getSelection().isCollapsed) copy(formula.dataset.tex);
  else if (target.matches("summary")) {  // it stays open, or shut, from step to step
    event.preventDefault();
    const open = !target.parentElement.open;
    const kind = steps[at].scene.classList[0];
    all(`.${kind} details`).forEach(each => each.open = open);
  }
});

// Copying

let toCopy;
function copy(tex) {
  toCopy = tex;
  say(document.execCommand("copy") ? "Copied as TeX." : "This browser would not copy it.", 2);
  toCopy = undefined;
}

function derivationAsTex(derivation) {
  const formulas = all(":scope > :not(.unseen) > .displayed", derivation);
  return `\\begin{align*}\n${formulas.map(each => "& " + each.dataset.tex).join(" \\\\\n")}\n\\end{align*}`;
}

/** The text of a node that `keeps` accepts, with each formula as `spell` gives it. */
function textOf(node, spell, keeps, range) {
  if (node.nodeType === Node.TEXT_NODE) {
    const end = node === range?.endContainer ? range.endOffset : undefined;
    return node.data.slice(node === range?.startContainer ? range.startOffset : 0, end);
  }
  if (node.matches(".tex")) return spell(node);
  const inner = [...node.childNodes].filter(keeps).map(each => textOf(each, spell, keeps, range)).join("");
  return inner + (node.matches("td, th") ? "\t" : node.matches("p, div, h2, h3, h4, pre, tr, caption") ? "\n" : "");
}

function selectedFormulas() {
  const selection = getSelection(), range = !selection.isCollapsed && selection.getRangeAt(0);
  return range ? all(".tex", steps[at].scene).filter(each => range.intersectsNode(each)) : [];
}

document.addEventListener("selectionchange", () => {
  all(".selected").forEach(each => each.classList.remove("selected"));
  selectedFormulas().forEach(each => each.classList.add("selected"));
});

document.addEventListener("copy", event => {
  if (!toCopy && !selectedFormulas().length) return;
  const range = toCopy ? undefined : getSelection().getRangeAt(0);
  const keeps = node => range.intersectsNode(node) && !node.matches?.(".unseen, button, details:not([open])");
  const spell = ({ dataset: { tex }, classList }) => classList.contains("displayed") ? `$$${tex}$$\n` : `$${tex}$`;
  const text = toCopy ?? textOf(steps[at].scene, spell, keeps, range).replace(/\n{3,}/g, "\n\n").trim();
  event.clipboardData.setData("text/plain", text);
  event.preventDefault();
});

// The list of scenes, and searching

function openContents(toSearch) {
  const links = all("#scenes a"), present = links[scenes.indexOf(steps[at].scene)];
  links.forEach(link => link === present ? link.setAttribute("aria-current", "step") : link.removeAttribute("aria-current"));
  byId("search").value = "";
  search();
  contents.showModal();
  present.scrollIntoView({ block: "center" });
  (toSearch ? byId("search") : present).focus();
}

/** Letter for letter, without case or accents. */
const folded = text => text.replace(/[^]/g, letter => letter.normalize("NFKD")[0].toLowerCase()[0]).replace(/[‘’]/g, "'").replace(/[−–]/g, "-");

let passages;
function allPassages() {
  const letters = formula => formula.dataset.letters.normalize("NFKC");
  return passages ??= all("h2, h3, h4, p, pre, tr, caption, figcaption, .displayed", main).map(part => {
    const text = textOf(part, letters, () => true).replace(/\s+/g, " ");
    const latest = Math.max(...[part, ...all("[data-from]", part)].map(stepOf));
    return { part, text, plain: folded(text), step: latest };
  });
}

function search() {
  const words = folded(byId("search").value).split(/\s+/).filter(Boolean), found = new Map();
  for (const passage of words.length ? allPassages() : []) {
    if (!found.has(passage.step) && words.every(word => passage.plain.includes(word))) found.set(passage.step, passage);
  }
  const inOrder = [...found.values()].sort((a, b) => a.step - b.step);
  byId("found").replaceChildren(...inOrder.map(passage => resultOf(passage, words[0])));
  byId("scenes").hidden = words.length > 0;
  byId("count").textContent = !words.length ? "" : ["No step has", "1 step has"][found.size]?.concat(" that.") ?? `${found.size} steps have that.`;
  contents.scrollTo(0, 0);
}

function resultOf({ part, text, plain, step }, word) {
  const made = (tag, ...parts) => {
    const element = document.createElement(tag);
    element.append(...parts);
    return element;
  };
  const start = plain.indexOf(word), end = start + word.length;
  const before = (start > 40 ? "…" : "") + text.slice(Math.max(start - 40, 0), start);
  const after = text.slice(end, end + 60) + (text.length > end + 60 ? "…" : "");
  const link = made("a", nameOf(steps[step]), made("small", before, made("mark", text.slice(start, end)), after));
  return made("li", Object.assign(link, { href: "#" + steps[step].address, passage: part }));
}

byId("open").onclick = () => openContents(false);
byId("close").onclick = () => contents.close();
byId("search").oninput = search;
byId("search").onkeydown = event => {
  if (event.key === "Enter") {
    event.preventDefault();  // or it would press the button that gets the focus back
    byId("found").querySelector("a")?.click();
  }
};
contents.addEventListener("click", event => {
  const link = event.target.closest("a");
  if (event.ctrlKey || event.metaKey) return;
  if (link || event.clientX > contents.offsetWidth) contents.close();
  if (link) {
    event.preventDefault();
    go(stepAt(link.hash), "pushState");
    link.passage?.closest("details")?.setAttribute("open", "");
    link.passage?.scrollIntoView({ block: "center" });
  }
});

// The browser's own search has found something in another step, and tells of it from the inside out.
main.addEventListener("beforematch", ({ target }) => {
  if (target === steps[at].scene) return;
  const to = stepOf(target);
  history.replaceState(null, "", "#" + steps[to].address);
  show(to);
});

// Until a scene is shown, all that is in it must be hidden too, for that search to tell its step.
all("article, [data-from]", main).forEach(part => setShown(part, false));
document.documentElement.className = "stepping";
followAddress();
