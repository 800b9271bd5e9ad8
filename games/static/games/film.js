// What the film page's scripts share, and its form's own manners. The page works without them.
"use strict";

const form = document.getElementById("film");
const byId = (id) => document.getElementById(id);
const WORD_FIELDS = ["text", "title", "name"];
const hasWords = () => WORD_FIELDS.some((id) => byId(id)?.value.trim());
const entryEnds = () => [...form.querySelectorAll(".entry-end")];
const topOf = (element) => element.getBoundingClientRect().top;

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

// Whether the player's attention is below the thread: in the composer, or in the tools under it.
function isAtWork() {
  const place = document.activeElement.closest(".reel > :not(#thread)");
  return Boolean(place) && isInView(place);
}

// Notes where the player is looking. The function that it returns scrolls that back into place.
function holdStill() {
  const inView = entryEnds().find((end) => topOf(end) > 0);
  const held = isAtWork() || !inView ? byId("text") : inView;
  const [id, top] = [held.id, topOf(held)];
  const isAbove = topOf(byId("thread")) > 0 && !isAtWork();
  return () => !isAbove && byId(id) && scrollBy(0, topOf(byId(id)) - top);
}

form.addEventListener("input", ({ target }) => (target.dataset.touched = ""));

form.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.dataset.enter) byId(target.dataset.enter).click();
});

document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, target } = event.detail;
  if (!elt.matches(".more")) return;
  const open = target.childElementCount > 0;
  elt.setAttribute("aria-expanded", !open);
  if (open) {
    target.replaceChildren();
    event.preventDefault();
  }
});

// The answer to a form is the film's page, so a reload or Back must not send that form again.
if (location.pathname !== form.dataset.home) {
  addEventListener("load", () => history.replaceState(null, "", `${form.dataset.home}#composer`));
}
