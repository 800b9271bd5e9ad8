// The button that copies a link.
"use strict";

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset?.copy) return;
  const field = document.getElementById(target.dataset.copy);
  field.select();
  // A site without HTTPS has no clipboard interface.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  target.focus();
  target.textContent = target.dataset.copied;
});
