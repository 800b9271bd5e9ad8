// Loaded only for a player without a time zone, whose deadlines would otherwise read in UTC.
{
  const { url, token } = document.currentScript.dataset;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zone) navigator.sendBeacon(url, new URLSearchParams({ zone, csrfmiddlewaretoken: token }));
}
