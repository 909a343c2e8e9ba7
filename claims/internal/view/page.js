"use strict";

const root = document.documentElement;
const form = document.getElementById("filters");
const claims = [...document.querySelectorAll(".claim")];
root.classList.add("live");

document.getElementById("theme").addEventListener("click", () => {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
});

// Filters

let texts;

function filter() {
  const { text, ...picked } = Object.fromEntries(new FormData(form));
  const wanted = Object.entries(picked).filter(([, value]) => value);
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length) texts ??= claims.map((claim) => claim.textContent.toLowerCase());
  let shown = 0;
  claims.forEach((claim, i) => {
    const fits = wanted.every(([name, value]) => claim.dataset[name] === value) && words.every((word) => texts[i].includes(word));
    if (claim.hidden === fits) claim.hidden = !fits;
    if (fits) shown++;
  });
  const all = claims.length.toLocaleString("en");
  document.getElementById("shown").textContent = shown === claims.length ? `${all} in all` : `${shown.toLocaleString("en")} of ${all}`;
  document.getElementById("none").hidden = shown > 0;
}

function showOnly(status) {
  for (const field of form.querySelectorAll("input, select")) field.value = "";
  form.elements.status.value = status;
  filter();
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", () => showOnly(""));

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
  event.preventDefault();
  form.elements.text.focus();
});

// Links

// A link's target may be folded away or filtered out.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target?.matches("details")) return;
  if (target.hidden) showOnly("");
  for (let fold = target; fold; fold = fold.parentElement.closest("details")) fold.open = true;
  // The browser's own jump comes after a click's handlers, and would take the focus away.
  setTimeout(() => {
    target.scrollIntoView();
    target.querySelector("summary").focus({ preventScroll: true });
  });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  if ("show" in link.dataset) showOnly(link.dataset.show);
  reveal(link.hash);
});
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);

// Steppers

for (const stepper of document.querySelectorAll(".stepper")) {
  const tabs = [...stepper.querySelectorAll("[role=tab]")];
  const frames = stepper.querySelectorAll(".frame");
  const last = tabs.length - 1;
  let at;
  const show = (index) => {
    at = Math.max(0, Math.min(last, index));
    tabs.forEach((tab, i) => {
      tab.setAttribute("aria-selected", i === at);
      tab.tabIndex = i === at ? 0 : -1;
      frames[i].hidden = i !== at;
    });
  };
  tabs.forEach((tab, i) => tab.addEventListener("click", () => show(i)));
  // The keys work from the result's heading too, which is where a link leaves the focus.
  stepper.closest(".result").addEventListener("keydown", (event) => {
    const inList = tabs.includes(event.target) ? { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: last } : {};
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, ...inList }[event.key];
    if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(to);
    tabs[at].focus();
  });
  const wrong = tabs.findIndex((tab) => tab.matches(".wrong"));
  show(wrong < 0 ? last : wrong);
}
