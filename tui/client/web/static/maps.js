// Sends the host a map's file, which is too large for the socket.
import { say } from "./alerts.js";
import { send } from "./link.js";
import { current } from "./screen.js";

async function post(form) {
  const { file, name, group } = form.elements;
  const [chosen] = file.files;
  if (chosen.size > form.dataset.most) return { fault: `that file is over ${form.dataset.most / 1e6} MB` };
  const query = new URLSearchParams({ file: chosen.name, name: name.value, group: group.value });
  return fetch(`maps?${query}`, { method: "POST", body: chosen })
    .then((answer) => answer.json())
    .catch(() => ({ fault: "the file did not reach the host; please try again" }));
}

export async function sendMap(form) {
  const [button, warning] = [form.querySelector("button"), form.querySelector(".warn")];
  button.disabled = true;
  warning.textContent = "Sending…";
  const { name, remarks, fault } = await post(form);
  button.disabled = false;
  // The command line's option is this form's field.
  warning.textContent = fault?.replace("with --name-field", "a field for names") ?? "";
  if (fault) return;
  say(`The club now has the map ${name}.`, "good");
  if (form.isConnected) send("Answer", { text: [name, ...remarks].join("\n").slice(0, 2000), seen: current.serial });
}
