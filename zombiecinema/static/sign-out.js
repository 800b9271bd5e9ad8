// Whoever signs out leaves no words in this browser. games/typing.js is what puts them there.
document.addEventListener("submit", ({ target }) => {
  if (!("signsOut" in target.dataset)) return;
  const copies = Object.keys(localStorage).filter((key) => key.startsWith("typing:"));
  for (const key of copies) localStorage.removeItem(key);
});
