// Autosave, and live updates that never cost a player their typing. The page works without it.
"use strict";

const form = document.getElementById("film");
const byId = (id) => document.getElementById(id);
const momentIn = (parent) => parent.querySelector("[name=moment]").value;
const isWriting = () => ["text", "title", "name"].some((id) => byId(id)?.value.trim());

// Autosave

let unsaved = null;

async function save() {
  clearTimeout(unsaved);
  unsaved = null;
  const body = new URLSearchParams(new FormData(form));
  // Browsers refuse a larger request that is to outlive its page.
  const keepalive = body.toString().length < 60000;
  let words = byId("saved").dataset.failed;
  try {
    const response = await fetch(form.dataset.autosave, { method: "POST", body, keepalive });
    if (response.ok && !response.redirected) words = await response.text();
  } catch {
    // Offline: the text is still in the box, and the next keystroke tries again.
  }
  if (!unsaved) byId("saved").textContent = words;
}

form.addEventListener("input", ({ target }) => {
  target.dataset.touched = "";
  if (!target.closest("#composer")) return;
  byId("saved").textContent = "";
  clearTimeout(unsaved);
  unsaved = setTimeout(save, 1000);
});

form.addEventListener("submit", () => {
  clearTimeout(unsaved);
  unsaved = null;
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden && unsaved) save();
  if (!document.hidden && byId("poll")) htmx.trigger("#poll", "look");
});

form.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.dataset.enter) byId(target.dataset.enter).click();
});

// Live updates

let movedOn = false;
let lastPost = Number(byId("thread").dataset.last);
let focusedMove = null;

document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, target } = event.detail;
  if (elt.id === "poll" && document.hidden) event.preventDefault();
  if (elt.matches(".more")) {
    const open = target.childElementCount > 0;
    elt.setAttribute("aria-expanded", !open);
    if (open) {
      target.replaceChildren();
      event.preventDefault();
    }
  }
});

document.addEventListener("htmx:beforeSwap", (event) => {
  const { requestConfig, serverResponse, xhr } = event.detail;
  if (xhr.status !== 200) return;
  if (!xhr.responseURL.includes("/films/") || xhr.responseURL.includes("/accounts/")) {
    // Signed out meanwhile: the sign-in page must not land inside this one.
    event.detail.shouldSwap = false;
  } else if (requestConfig.elt.id === "poll") {
    const fresh = new DOMParser().parseFromString(serverResponse, "text/html");
    movedOn = momentIn(fresh) !== momentIn(form);
    byId("moved-on").hidden = !(movedOn && isWriting());
    focusedMove = document.activeElement.matches("button[value]") && document.activeElement.value;
  }
});

document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const { target, fragment } = event.detail;
  if (mustStay(target)) {
    event.detail.shouldSwap = false;
    return;
  }
  for (const fold of target.querySelectorAll("details[id]")) {
    fragment.querySelector(`#${fold.id}`)?.toggleAttribute("open", fold.open);
  }
  for (const menu of target.querySelectorAll("[id^=menu-]:not(:empty)")) {
    fragment.querySelector(`#${menu.id}`)?.append(...menu.childNodes);
  }
});

function mustStay(part) {
  const filledIn = part.querySelector("[data-touched], :is(input, select):focus");
  if (!("ofTheMoment" in part.dataset)) return Boolean(filledIn);
  if (movedOn) return isWriting();
  // The server does not know what is in the composer, so it would send these parts empty.
  const prepared = part.querySelector("#citing[open], #title, #name") || form.elements.draft;
  return Boolean(filledIn || (prepared && isWriting()));
}

document.addEventListener("htmx:afterSettle", () => {
  const last = Number(byId("thread").dataset.last);
  if (last > lastPost) byId("news").textContent = `${byId("news").dataset.words} (#${last})`;
  lastPost = last;
  if (focusedMove && !movedOn && document.activeElement === document.body) {
    [...form.elements].find(({ value }) => value === focusedMove)?.focus({ preventScroll: true });
  }
  focusedMove = null;
});

document.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.elt.id === "poll" && detail.xhr.status === 404) detail.elt.remove();
});
