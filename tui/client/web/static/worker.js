// Phones show a notification only through a service worker. This one does nothing else.
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const tabs = self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const url = event.notification.data;
  const showTab = (open) => (open.find((tab) => tab.url === url) ?? open[0])?.focus();
  event.waitUntil(tabs.then((open) => showTab(open) ?? self.clients.openWindow(url)));
});
