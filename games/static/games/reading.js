// Counts as read what the player scrolls through, and fetches more of the thread as they go.
"use strict";

const bookmark = { post: Number(form.dataset.post), event: Number(form.dataset.event) };
const eventOf = (end) => Number(end.id.replace("event-", ""));
// Whether they have been reading since their first unread entry, rather than jumping past it.
let isReading = !location.hash && !location.search;
let readingTimer = null;

function unreadEnds() {
  const ends = entryEnds();
  const lastRead = ends.findLastIndex(
    (end) => Number(end.dataset.post) <= bookmark.post || eventOf(end) <= bookmark.event,
  );
  return ends.slice(lastRead + 1);
}

function moveBookmark() {
  const skipped = Number(byId("thread").dataset.first) > bookmark.post + 1;
  const unread = unreadEnds();
  if (skipped || !unread.length) return;
  if (isAtWork()) isReading = false;
  // One's own words need no reading.
  const first = unread.find((end) => !("own" in end.dataset)) ?? unread.at(-1);
  if (topOf(first) > 0 && topOf(first) < innerHeight) isReading = true;
  const passed = unread.filter((end) => topOf(end) < innerHeight);
  if (!isReading || !passed.length || topOf(passed.at(-1)) < 0) return;
  bookmark.event = eventOf(passed.at(-1));
  bookmark.post = Number(passed.findLast((end) => end.dataset.post)?.dataset.post ?? bookmark.post);
  tell(form.dataset.read, { seen: bookmark.post, seen_event: bookmark.event });
}

function showBookmark() {
  if (form.elements.seen) {
    form.elements.seen.value = bookmark.post;
    form.elements.seen_event.value = bookmark.event;
  }
  const own = unreadEnds().filter((end) => "own" in end.dataset).length;
  const left = Math.max(0, Number(byId("thread").dataset.posts) - bookmark.post - own);
  byId("unread-count").textContent = left;
  const settle = isAtWork() ? holdStill() : null;
  byId("to-read").hidden = !left;
  settle?.();
}

function wantsMore() {
  const link = byId("thread").querySelector("[rel=next]");
  return Boolean(link) && !isAtWork() && topOf(link) < 1.5 * innerHeight;
}

function noteReading() {
  readingTimer = null;
  if (document.hidden) return;
  moveBookmark();
  showBookmark();
  if (wantsMore()) look();
}

function noteReadingSoon() {
  readingTimer ??= setTimeout(noteReading, 250);
}

for (const name of ["scroll", "resize", "pageshow"]) addEventListener(name, noteReadingSoon);
document.addEventListener("visibilitychange", noteReadingSoon);
showBookmark();
