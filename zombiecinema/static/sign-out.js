// Whoever signs out leaves no words in this browser, and no notifications.
// games/typing.js and push.js are what put them there.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!("signsOut" in form.dataset)) return;
  const copies = Object.keys(localStorage).filter((key) => key.startsWith("typing:"));
  for (const key of copies) localStorage.removeItem(key);
  if (!navigator.serviceWorker?.controller) return;
  event.preventDefault();
  const unsubscribe = async () => {
    const registration = await navigator.serviceWorker.ready;
    for (const shown of await registration.getNotifications()) shown.close();
    await (await registration.pushManager.getSubscription())?.unsubscribe();
  };
  await Promise.race([unsubscribe().catch(() => {}), new Promise((go) => setTimeout(go, 2000))]);
  form.submit();
});
