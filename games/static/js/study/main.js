// The study board's uses. Each is a loop that asks the server, then the user.

import { guess, tryOut } from "./record.js";
import { Table, byId } from "./table.js";

const data = JSON.parse(byId("study").textContent);
const modes = { try: tryOut, guess };

document.addEventListener("keydown", ({ key }) => key === "Escape" && byId("back")?.click());
modes[data.mode](new Table(data.words, data.flip), data);
