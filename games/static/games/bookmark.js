// Remembers the post at which a reader stopped, in their own browser, and opens the story there.
(() => {
  const key = `bookmark:${location.pathname}`;
  const note = document.getElementById("bookmark");
  const passages = [...document.querySelectorAll(".passage")];
  const top = (element) => element.getBoundingClientRect().top;

  const [id, depth] = (localStorage.getItem(key) ?? "").split(" ");
  const stop = document.getElementById(id);
  // After a reload or the back button, the browser finds the place itself.
  const arrived = performance.getEntriesByType("navigation")[0].type === "navigate";
  if (stop && arrived && !location.hash) {
    document.fonts.ready.then(() => {
      scrollBy(0, top(stop) + stop.offsetHeight * depth);
      note.hidden = false;
      note.addEventListener("click", () => (note.hidden = true));
      setTimeout(() => (note.hidden = true), 8000);
    });
  }

  function remember() {
    const reading = passages.findLast((passage) => top(passage) <= 100);
    const finished = top(document.getElementById("end")) < innerHeight / 2;
    if (reading && !finished) {
      localStorage.setItem(key, `${reading.id} ${-top(reading) / reading.offsetHeight}`);
    } else {
      localStorage.removeItem(key);
    }
  }
  addEventListener("scroll", () => requestAnimationFrame(remember), { passive: true });
})();
