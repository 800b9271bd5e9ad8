{% load static %}// Shows notifications, and opens them. It handles no request, and so caches nothing.
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("push", (event) => {
  const { title, body, tag, lang, url, page } = event.data.json();
  event.waitUntil(
    self.registration.showNotification(title, {
      body,
      lang,
      // A film's latest notification takes the place of its last.
      tag,
      renotify: true,
      icon: "{% static 'icons/192.png' %}",
      badge: "{% static 'icons/badge.png' %}",
      data: { url, page },
    }),
  );
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});

async function open({ url, page }) {
  const windows = await self.clients.matchAll({ type: "window" });
  const showing = windows.find((each) => each.url.split(/[?#]/)[0] === page);
  if (!showing) return self.clients.openWindow(url);
  return Promise.allSettled([showing.focus(), showing.navigate(url)]);
}
