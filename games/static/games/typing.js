// Words are saved as they are typed, kept in the browser until then, and cleared once sent.
"use strict";

const SAVE_AFTER_MS = 1000;
const LONGEST_RETRY_MS = 30000;
const WORDS_SENT = 205;
const SEAT_KEY = `typing:${form.dataset.seat}:`;

// Copies of the composer that the server does not have yet, by key, oldest first.
const unsaved = new Map();
let edits = 0;
let saveTimer = null;
let retryMs = SAVE_AFTER_MS;
let saving = false;
let submitted = false;

const ownKey = () => SEAT_KEY + form.elements.token.value;

function composerFields() {
  const inComposer = new Set([...byId("composer").querySelectorAll("[name]")].map((f) => f.name));
  const fields = [...new FormData(form)].filter(([name]) => inComposer.has(name));
  return [["token", form.elements.token.value], ...fields];
}

// A browser may have no storage, or none left. Then there is only the warning before leaving.
function stored(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

function keepCopy() {
  const copy = { at: Date.now(), fields: composerFields(), submitted };
  unsaved.set(ownKey(), copy);
  stored((storage) => storage.setItem(ownKey(), JSON.stringify(copy)));
}

function dropCopy(key, copy) {
  if (unsaved.get(key) === copy) unsaved.delete(key);
  stored((storage) => storage.getItem(key) === JSON.stringify(copy) && storage.removeItem(key));
}

// Resolves to the server's answer, or to null if there is none or the player is signed out.
async function tell(url, fields) {
  const body = new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  // Browsers refuse a larger request that is to outlive its page.
  const keepalive = body.toString().length < 60000;
  const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(20000) };
  try {
    const response = await fetch(url, { method: "POST", body, keepalive, ...options });
    if (!response.ok || response.redirected) return null;
    const putAside = response.headers.get("Put-Aside");
    return { status: response.status, words: await response.text(), putAside };
  } catch {
    return null;
  }
}

function saveLater(ms) {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(save, ms);
}

async function save() {
  if (saving || submitted) return;
  saving = true;
  const editsBefore = edits;
  let [failed, outdated, words] = [false, false, ""];
  for (const [key, copy] of [...unsaved]) {
    const answer = await tell(form.dataset.autosave, copy.fields);
    const sent = answer?.status === WORDS_SENT;
    const isEmpty = !new URLSearchParams(copy.fields).get("text").trim();
    failed = !answer || !(sent || answer.words || isEmpty);
    if (failed) break;
    dropCopy(key, copy);
    outdated ||= key === ownKey() ? sent : !sent || copy.shown;
    words = answer.words;
    const isListed = byId(`held-${answer.putAside}`) || form.elements.draft;
    if (answer.putAside && !isListed) showPutAside();
  }
  saving = false;
  if (failed || !unsaved.size) {
    byId("saved").textContent = failed ? byId("saved").dataset.failed : words;
  }
  retryMs = failed ? Math.min(2 * retryMs, LONGEST_RETRY_MS) : SAVE_AFTER_MS;
  if (unsaved.size) saveLater(retryMs);
  else if (outdated && edits === editsBefore) await renewComposer();
}

async function freshPage() {
  const response = await fetch(form.dataset.home, { cache: "no-store" }).catch(() => null);
  const html = response?.ok && !response.redirected && (await response.text());
  return html && new DOMParser().parseFromString(html, "text/html");
}

async function showPutAside() {
  const fresh = await freshPage();
  if (!fresh) return;
  const settle = holdStill();
  for (const id of ["put-aside", "held"]) byId(id).replaceWith(fresh.getElementById(id));
  settle();
}

// Makes the composer what a fresh page's would be, unless the player types meanwhile.
async function renewComposer(wereSent = true) {
  const editsBefore = edits;
  const fresh = await freshPage();
  if (!fresh || edits !== editsBefore || submitted) return;
  const [settle, hadWords] = [holdStill(), hasWords()];
  const parts = ["asked", "written-earlier", "put-aside", "details", "typing", "moves", "held"];
  for (const id of parts) byId(id).replaceWith(fresh.getElementById(id));
  form.elements.token.value = fresh.getElementById("film").elements.token.value;
  byId("text").value = fresh.getElementById("text").value;
  byId("moved-on").hidden = true;
  byId("composer").querySelector(".notice.error")?.remove();
  byId("preview").replaceChildren();
  byId("went-out").hidden = !(wereSent && hadWords && !hasWords());
  if (!hasWords()) byId("saved").textContent = "";
  settle();
}

// Clears words that another tab, device or mail has sent.
async function clearIfSent() {
  if (unsaved.size || !hasWords()) return;
  const editsBefore = edits;
  const answer = await tell(form.dataset.autosave, [...composerFields(), ["unchanged", "1"]]);
  if (answer?.status === WORDS_SENT && edits === editsBefore) await renewComposer();
}

// Takes up what earlier pages could not save. It shows at once, unless it was being sent.
function recover() {
  const mine = (storage) => Object.entries(storage).filter(([key]) => key.startsWith(SEAT_KEY));
  const copies = (stored(mine) ?? []).map(([key, json]) => [key, JSON.parse(json)]);
  for (const [key, copy] of copies.sort(([, a], [, b]) => a.at - b.at)) {
    const fields = new URLSearchParams(copy.fields);
    const wordsOf = (id) => fields.get(id) ?? "";
    const isShown = WORD_FIELDS.every((id) => !byId(id) || byId(id).value === wordsOf(id));
    const arrived = copy.submitted && (isShown || fields.get("token") === form.dataset.answers);
    if (arrived) {
      dropCopy(key, copy);
      continue;
    }
    unsaved.set(key, copy);
    if (copy.submitted) continue;
    for (const id of WORD_FIELDS.filter(byId)) byId(id).value = wordsOf(id);
    // Not enumerable, so that the copy still equals its stored form.
    Object.defineProperty(copy, "shown", { value: true });
  }
  return unsaved.size ? save() : null;
}

// Left to itself, the browser would put sent words back into the box.
form.autocomplete = "off";

form.addEventListener("input", ({ target }) => {
  if (!target.closest("#composer")) return;
  edits += 1;
  byId("went-out").hidden = true;
  submitted = false;
  const { since } = form.elements;
  since.value = Math.max(since.value, byId("poll")?.dataset.event ?? 0);
  if (!unsaved.size) byId("saved").textContent = "";
  keepCopy();
  saveLater(SAVE_AFTER_MS);
});

form.addEventListener("submit", (event) => {
  byId("offline").hidden = navigator.onLine;
  if (!navigator.onLine) {
    event.preventDefault();
    byId("offline").scrollIntoView({ block: "nearest" });
    return;
  }
  submitted = true;
  if (unsaved.has(ownKey())) keepCopy();
});

addEventListener("online", () => {
  byId("offline").hidden = true;
  save();
});

addEventListener("beforeunload", (event) => {
  const isTyped = unsaved.has(ownKey()) || [...unsaved.values()].some((copy) => copy.shown);
  if (isTyped && hasWords() && !submitted) event.preventDefault();
});

document.addEventListener("visibilitychange", () => unsaved.size && save());

const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
const recovering = recover();

// A page from the history shows the composer as it was, and its token may be spent.
addEventListener("pageshow", async ({ persisted }) => {
  if (!persisted && !cameBack) return;
  submitted = false;
  if (persisted) unsaved.clear();
  await (persisted ? recover() : recovering);
  if (!unsaved.size && (persisted || !edits)) await renewComposer(false);
});
