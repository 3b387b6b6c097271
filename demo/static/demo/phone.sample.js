// The sample photo: five labelled tubes in a rack.
const CAPS = ["#e4572e", "#f3a712", "#29a36a", "#2e86de", "#8e5bd9"];

export function drawSample() {
  const canvas = new OffscreenCanvas(800, 600);
  const pen = canvas.getContext("2d");
  function shape(colour, ...box) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(...box);
    pen.fill();
  }
  shape("#d5e5ec", 0, 0, 800, 600, 0);
  shape("#b4c5cc", 0, 480, 800, 120, 0);
  pen.font = "bold 30px sans-serif";
  pen.textAlign = "center";
  CAPS.forEach((cap, index) => {
    const x = 125 + index * 120;
    const level = 270 + (index % 3) * 22;
    shape("#f4fafc", x, 130, 70, 360, [0, 0, 35, 35]);
    shape("#e9c46a", x + 6, level, 58, 484 - level, [0, 0, 29, 29]);
    shape(cap, x - 6, 95, 82, 52, 10);
    shape("#fff", x, 180, 70, 60, 0);
    pen.fillStyle = "#22313a";
    pen.fillText(`A${index + 1}`, x + 35, 221);
  });
  for (const box of [[80, 350, 640, 34], [80, 490, 640, 34], [80, 350, 24, 174], [696, 350, 24, 174]]) shape("#35586b", ...box, 8);
  return canvas;
}
