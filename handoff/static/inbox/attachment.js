// A poll replaces a bubble that changed, as when its transcript arrives. The old player moves into
// the new bubble before the browser notices that it left the page, so it plays on.
const thread = document.getElementById("thread");
let players = [];

thread.addEventListener("patch:before", () => {
  players = [...thread.querySelectorAll("audio, video")];
});

thread.addEventListener("patch:after", () => {
  for (const player of players) {
    if (!player.isConnected) document.getElementById(player.id)?.replaceWith(player);
  }
});
