// The one QR code that phones join by, and what to try when they cannot.

import { ask } from "../dialogs.js";
import { button, h } from "../dom.js";

export function invitation({ code, links, reachable }) {
  const picture = h("img", { class: "qr", alt: "QR code to join the game" });
  const address = h("span", { class: "address" });
  const show = ({ url, qr }) => {
    picture.src = qr;
    address.textContent = url.replace("http://", "").replace(/#.*/, "");
  };
  show(links[0]);
  const others = links.slice(links.length > 1 ? 0 : 1);
  const help = () =>
    ask(
      "Phone can't connect?",
      advice(code, reachable, others.length > 0),
      ...others.map((link) => [new URL(link.url).hostname, () => show(link)]),
      ["Close", null, { class: "primary" }],
    );
  return h(
    "section",
    { class: "card invitation" },
    picture,
    h(
      "div",
      { class: "stack" },
      h("h2", {}, "Scan to join"),
      h("p", { class: "quiet" }, address, " with code ", h("strong", { class: "code" }, code)),
      !reachable && h("p", { class: "warning" }, "Only this computer can connect."),
      button("Phone can't connect?", help, { class: "link" }),
    ),
  );
}

function advice(code, reachable, hasOthers) {
  const tip = (title, ...text) => h("li", {}, h("strong", {}, title), " ", text);
  const ownTab = h("a", { href: `/join#${code}`, target: "_blank" }, "join in a new tab");
  return h(
    "ul",
    { class: "plain" },
    !reachable &&
      tip("No network.", "Connect this computer to Wi-Fi, and start Hushboard again without --host."),
    tip("Same Wi-Fi.", "The phone has to be on this computer's network, with any VPN switched off."),
    tip("Firewall.", `Let Python take incoming connections on port ${location.port || 80}.`),
    tip("Guest Wi-Fi", "often keeps devices apart, as do hotel and campus networks."),
    tip("A hotspot", "gets round that: turn one on in a phone, join it from here, and restart Hushboard."),
    tip("No phone at all?", "You can ", ownTab, " on this computer."),
    hasOthers && tip("Another address", "may be the right one. Pick it below and scan again."),
  );
}
