// New mail without a reload, and moves without a round trip. The page works without this.
{
  const POLL_MS = 1000;
  // After this long without news or a touch, it polls a tenth as often; when hidden, not at all.
  const QUIET_MS = 120000;
  let lastStir = Date.now();
  let lastPoll = 0;
  const part = (id, page = document) => page.getElementById(id);
  // One draft for each address, so that looking at other mail costs no word.
  const draftKey = () => `draft:${part("mail").dataset.to}`;
  const saveDraft = () => sessionStorage.setItem(draftKey(), part("text").value);

  function chooseMove(event) {
    const command = event.target.closest("[data-move]")?.dataset.move;
    if (!command) return;
    event.preventDefault();
    const box = part("text");
    const lines = box.value.split("\n");
    const moves = [...part("reply").querySelectorAll("[data-move]")].map((b) => b.dataset.move);
    if (moves.includes(lines[0].trim())) lines.shift();
    box.value = `${command}\n${lines.join("\n")}`;
    box.focus();
    saveDraft();
  }

  function fillInExample(event) {
    if (event.target.name !== "example") return;
    event.preventDefault();
    part("text").value = event.target.value;
    part("text").focus();
    part("reply").scrollIntoView({ block: "nearest" });
    saveDraft();
  }

  function wireFrame(frame) {
    const mail = frame.contentDocument;
    if (!mail?.body || mail.URL === "about:blank") return;
    mail.addEventListener("click", chooseMove);
    // As tall as the mail, so that only the page scrolls.
    const fit = () => (frame.style.height = `${mail.documentElement.offsetHeight + 1}px`);
    fit();
    window.onresize = fit;
  }

  function wire() {
    if (!part("mail")) return;
    part("text").value ||= sessionStorage.getItem(draftKey()) ?? "";
    saveDraft();
    const frame = document.querySelector("#mail iframe");
    if (!frame) return;
    frame.addEventListener("load", () => wireFrame(frame));
    wireFrame(frame);
  }

  function show(fresh) {
    lastStir = Date.now();
    const focused = document.activeElement.id;
    const other = part("mail", fresh)?.dataset.id !== part("mail")?.dataset.id;
    if (!part("mail") || !part("mail", fresh) || (other && !part("text").value)) {
      part("mailbox").replaceWith(part("mailbox", fresh));
      wire();
    } else {
      // A reply in the making stays, and so does the mail that it answers.
      for (const id of ["boxes", "guide", "mails"]) part(id).replaceWith(part(id, fresh));
      part("newer").replaceChildren(...part("newer", fresh).childNodes);
      part("mailbox").dataset.version = part("mailbox", fresh).dataset.version;
    }
    if (focused) part(focused)?.focus({ preventScroll: true });
  }

  async function poll() {
    const isQuiet = Date.now() - lastStir > QUIET_MS && Date.now() - lastPoll < 10 * POLL_MS;
    if (document.hidden || isQuiet) {
      setTimeout(poll, POLL_MS);
      return;
    }
    lastPoll = Date.now();
    const url = new URL(location.href);
    const typing = Boolean(part("text")?.value);
    if (typing) url.searchParams.set("mail", part("mail").dataset.id);
    try {
      const headers = { "X-Mailbox-Version": part("mailbox").dataset.version };
      const response = await fetch(url, { headers });
      const html = response.status === 200 && (await response.text());
      // If they began to type meanwhile, the next round asks for the right mail.
      if (html && typing === Boolean(part("text")?.value)) {
        show(new DOMParser().parseFromString(html, "text/html"));
      }
    } catch {
      // The server may be restarting.
    }
    setTimeout(poll, POLL_MS);
  }

  document.addEventListener("click", chooseMove);
  document.addEventListener("click", fillInExample);
  document.addEventListener("input", saveDraft);
  for (const name of ["pointerdown", "keydown", "visibilitychange"]) {
    document.addEventListener(name, () => (lastStir = Date.now()));
  }
  document.addEventListener("submit", (event) => {
    // A reply that is refused comes back in the page.
    if (event.target.id === "reply") sessionStorage.removeItem(draftKey());
  });
  wire();
  setTimeout(poll, POLL_MS);
}
