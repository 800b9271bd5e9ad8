// A post's new words outlive a reload or a closed tab, until they are saved or given up.
{
  const form = document.getElementById("editing");
  const { revisions, text, title } = form.elements;
  const key = `typing:edit:${form.dataset.player}:${location.pathname}${location.search}`;
  const forget = () => localStorage.removeItem(key);
  const keep = () => {
    const copy = { revisions: revisions.value, text: text.value, title: title?.value };
    localStorage.setItem(key, JSON.stringify(copy));
  };

  const copy = JSON.parse(localStorage.getItem(key));
  if ("refused" in form.dataset) {
    keep();
  } else if (copy?.revisions === revisions.value) {
    text.value = copy.text;
    if (title) title.value = copy.title;
  } else {
    // The post has changed since, perhaps through an X-card.
    forget();
  }

  form.addEventListener("input", keep);
  form.addEventListener("submit", () => navigator.onLine && forget());
  document.getElementById("cancel").addEventListener("click", forget);
}
