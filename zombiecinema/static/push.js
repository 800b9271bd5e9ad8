// Subscribes this browser to notifications, and offers to install the site.
{
  const form = document.getElementById("subscribing");
  const show = (state) => {
    for (const part of form.querySelectorAll("[data-state]")) {
      part.hidden = !part.dataset.state.split(" ").includes(state);
    }
  };

  // The page knows each device only by a digest, since its address is a secret.
  async function rowOf(subscription) {
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(subscription.endpoint));
    const hex = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    return document.querySelector(`[data-device="${hex}"]`);
  }

  async function look() {
    const registration = await navigator.serviceWorker.getRegistration();
    const subscription = await registration?.pushManager.getSubscription();
    const row = subscription && (await rowOf(subscription));
    if (row) row.querySelector(".badge").hidden = false;
    show(row ? "on" : "off");
  }

  async function subscribe() {
    // First, since Safari asks only straight after a tap.
    if ((await Notification.requestPermission()) !== "granted") return show("denied");
    await navigator.serviceWorker.register(form.dataset.worker);
    const { pushManager } = await navigator.serviceWorker.ready;
    const body = new FormData(form);
    body.set("wish", "key");
    const { key } = await (await fetch(form.action, { method: "POST", body })).json();
    // An older one is dead, someone else's, or bound to another key.
    await (await pushManager.getSubscription())?.unsubscribe();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    const { endpoint, keys } = subscription.toJSON();
    for (const [name, value] of Object.entries({ address: endpoint, ...keys })) form.elements[name].value = value;
    form.submit();
  }

  if ("serviceWorker" in navigator && "PushManager" in window && "Notification" in window) {
    show("looking");
    look().catch(() => show("off"));
    const button = form.querySelector("button");
    button.addEventListener("click", async () => {
      button.disabled = true;
      await subscribe().catch(() => show("failed"));
      button.disabled = false;
    });
  }

  addEventListener("beforeinstallprompt", (offer) => {
    const installing = document.getElementById("installing");
    installing.hidden = false;
    installing.querySelector("button").onclick = () => {
      installing.hidden = true;
      offer.prompt();
    };
  });
}
