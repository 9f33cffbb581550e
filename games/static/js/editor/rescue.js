// Send what closed tabs left unsent, and say where it went. The editor takes up its own copy's.

import { Copy, unsent } from "./copy.js";

const notice = document.getElementById("unsent");
const held = unsent(notice.dataset.user);

export const own = held.find(({ id }) => id === Number(notice.dataset.open));

for (const state of held.filter((each) => each !== own)) {
  const copy = new Copy(state);
  copy.save().then((failure) => {
    if (failure) return;
    notice.append(" ", Object.assign(document.createElement("a"), { href: `/editor/${copy.id}/`, textContent: copy.title }));
    notice.hidden = false;
  });
}
