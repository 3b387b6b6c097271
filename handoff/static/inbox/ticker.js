// A worker: the clock of a hidden tab's poll.
setInterval(() => postMessage("tick"), 2000);
