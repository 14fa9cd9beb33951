// Files from the service. A page to print is shown, and anything else is saved.

import { modal } from "./dialog.js";

const byId = (id) => document.getElementById(id);

export async function receive(title, response) {
  const [, plain, encoded] = /filename="(.*)"|filename\*=utf-8''(.*)/.exec(response.headers.get("content-disposition"));
  const file = new File([await response.blob()], plain || decodeURIComponent(encoded));
  return file.name.endsWith(".html") ? show(title, file) : save(file);
}

function save(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function show(title, file) {
  const frame = Object.assign(document.createElement("iframe"), { src: "/console/paper", title });
  const loaded = new Promise((done) => (frame.onload = done));
  byId("paper").firstElementChild.append(frame);
  const [html] = await Promise.all([new Response(file).text(), loaded]);
  frame.contentDocument.write(html);
  frame.contentDocument.close();
  byId("paper-title").textContent = title;
  byId("paper-print").onclick = () => frame.contentWindow.print();
  byId("paper-save").onclick = () => save(file);
  modal(byId("paper"), [byId("paper-close")], byId("paper-print")).then(() => frame.remove());
}
