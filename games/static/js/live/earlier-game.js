// An earlier release kept a game against the computer in the browser. It can still be saved.

const game = JSON.parse(localStorage.getItem("study-game") ?? "null");
const notice = document.getElementById("earlier-game");

if (game?.turns?.length && notice) {
  notice.querySelector("a")?.setAttribute("href", URL.createObjectURL(new Blob([game.text])));
  notice.hidden = false;
}
