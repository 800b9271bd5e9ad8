// Live updates. They never change the move that a player is preparing, nor move what they read.
"use strict";

// After so many seconds without news or a touch, look every so many. A hidden tab never looks.
const POLL_PACES = [
  [600, 60],
  [120, 15],
  [0, 5],
];

let lastStir = Date.now();
let pollTimer = null;
let movedOn = false;
// Some part of the composer was left as it was, and is out of date.
let heldBack = false;

const momentIn = (parent) => parent.querySelector("[name=moment]").value;
const optionsIn = (parent) =>
  [...parent.querySelectorAll("#moves [name=option]")].map(({ value }) => value);
// A lesser move that has lapsed, such as refusing a framing, is not worth an alarm.
function offersOtherMoves(fresh) {
  const [mine, theirs] = [optionsIn(form), optionsIn(fresh)];
  return theirs.some((each) => !mine.includes(each)) || !theirs.includes(mine[0]);
}
const lastRoll = () => [...form.querySelectorAll(".rolled")].at(-1);

function isPreparing() {
  const chosen = byId("composer").querySelector("[data-touched]:not(#text, #title, #name)");
  return hasWords() || Boolean(chosen) || "prepared" in byId("typing").dataset;
}

function pollSeconds() {
  return POLL_PACES.find(([quiet]) => Date.now() - lastStir >= 1000 * quiet)?.[1] ?? 5;
}

function look() {
  clearTimeout(pollTimer);
  if (document.hidden || !byId("poll")) return;
  pollTimer = setTimeout(look, 1000 * pollSeconds());
  if (navigator.onLine && !byId("poll").matches(".htmx-request")) htmx.trigger("#poll", "look");
}

function stir() {
  const wasQuiet = pollSeconds() > 5;
  lastStir = Date.now();
  if (wasQuiet) look();
}

for (const name of ["pointerdown", "keydown", "wheel"]) addEventListener(name, stir);
addEventListener("online", look);
addEventListener("pageshow", ({ persisted }) => (persisted || cameBack) && look());
document.addEventListener("visibilitychange", () => {
  lastStir = Date.now();
  look();
});
pollTimer = setTimeout(look, 1000 * pollSeconds());

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id !== "poll") return;
  if (wantsMore()) detail.parameters.on = "1";
  // The last value counts, and no page has this version.
  if (heldBack && !isPreparing()) detail.parameters.version = "";
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { requestConfig, serverResponse, xhr } = detail;
  if (xhr.status !== 200) return;
  if (!xhr.responseURL.includes("/films/") || xhr.responseURL.includes("/accounts/")) {
    // Signed out meanwhile: the sign-in page must not land inside this one.
    detail.shouldSwap = false;
  } else if (requestConfig.elt.id === "poll") {
    const fresh = new DOMParser().parseFromString(serverResponse, "text/html");
    // htmx swaps as soon as this handler returns.
    queueMicrotask(beginUpdate(fresh, "on" in requestConfig.parameters));
  }
});

// Notes what an update must not disturb. Returns the function that completes it.
function beginUpdate(fresh, readsOn) {
  const [wasAtWork, settle] = [isAtWork(), holdStill()];
  const { posts } = byId("thread").dataset;
  const roll = lastRoll()?.id;
  const watching = isInView(byId("standoff")) || isInView(byId("composer"));
  const focused = document.activeElement.matches("button[value]") && document.activeElement.value;
  const question = form.querySelector(".sure:popover-open");
  const pastTheThread = !entryEnds().some((end) => topOf(end) > 0);
  movedOn = momentIn(fresh) !== momentIn(form);
  heldBack = isPreparing();
  byId("moved-on").hidden = !(heldBack && (movedOn || offersOtherMoves(fresh)));
  lastStir = Date.now();

  return () => {
    // Whoever has scrolled off the end of the thread is there for the posts that now follow.
    if (!(readsOn && pastTheThread && !wasAtWork)) settle();
    if (!readsOn && watching && !heldBack && lastRoll() && lastRoll().id !== roll) {
      lastRoll().scrollIntoView();
    }
    if (question?.isConnected) question.showPopover();
    if (focused && !movedOn && document.activeElement === document.body) {
      [...form.elements].find(({ value }) => value === focused)?.focus({ preventScroll: true });
    }
    const now = byId("thread").dataset.posts;
    if (now !== posts) byId("news").textContent = `${byId("news").dataset.words} (#${now})`;
    showBookmark();
    noteReadingSoon();
    clearIfSent();
  };
}

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const { target, fragment } = detail;
  if (mustStay(target)) {
    detail.shouldSwap = false;
    return;
  }
  for (const fold of target.querySelectorAll("details[id]")) {
    fragment.querySelector(`#${fold.id}`)?.toggleAttribute("open", fold.open);
  }
  for (const menu of target.querySelectorAll("[id^=menu-]:not(:empty)")) {
    fragment.querySelector(`#${menu.id}`)?.append(...menu.childNodes);
  }
  // The held message that is being edited is in the box.
  if (form.elements.draft) fragment.querySelector(`#held-${form.elements.draft.value}`)?.remove();
});

function mustStay(part) {
  if ("ofTheMoment" in part.dataset) return heldBack && (movedOn || part.id !== "asked");
  return Boolean(part.querySelector("[data-touched], :is(input, select, textarea):focus"));
}

document.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.elt.id === "poll" && detail.xhr.status === 404) detail.elt.remove();
});
