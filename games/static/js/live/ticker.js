// A worker. A hidden tab's own timers may run only once a minute, and its title must say sooner
// that it is the player's turn.

setInterval(() => postMessage("tick"), 1000);
