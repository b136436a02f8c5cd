// After Shift+Enter the notebook holds the next cell still, so a tall output grows upwards, out of the window.
// This runs inside that output, and keeps its top in view until the reader does something.
// Jupyter announces no output, so this also gives a screen reader a card's title and first paragraph.
{
  const WATCH_FOR = 10_000; // milliseconds: a board is drawn some time after its output arrives
  const area = document.currentScript?.closest(".jp-OutputArea");
  const cell = area?.closest(".jp-Cell");
  const view = cell?.closest(".jp-WindowedPanel-outer");
  if (area && cell && view) {
    const isNear = () => [cell, cell.nextElementSibling].some((near) => near?.matches(".jp-mod-active"));
    const title = [...area.querySelectorAll(".tetris-title")].find((node) => !node.closest(".tetris-stand-in, .tetris-work"));
    if (title && isNear()) {
      const voice = document.getElementById("tetris-verdict") ?? document.body.appendChild(document.createElement("p"));
      Object.assign(voice, { id: "tetris-verdict", role: "status", textContent: "" });
      voice.style.cssText = "position: fixed; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%)";
      const text = `${title.textContent} ${title.parentElement?.querySelector("p")?.textContent ?? ""}`;
      setTimeout(() => (voice.textContent = text), 200); // a live region must be there before its text
    }
    const growth = new ResizeObserver(() => {
      if (!isNear()) return;
      // With a card, the code that it is about is shown too, if there is room.
      const error = area.querySelector(".tetris-error");
      const isShort = area.getBoundingClientRect().top - cell.getBoundingClientRect().top < 0.4 * view.clientHeight;
      const whole = error || (title && isShort) ? cell : area;
      const isAbove = whole.getBoundingClientRect().top < view.getBoundingClientRect().top;
      whole.scrollIntoView({ block: isAbove ? "start" : "nearest" });
      error?.scrollIntoView({ block: "nearest" });
    });
    const signal = AbortSignal.timeout(WATCH_FOR);
    const stop = () => growth.disconnect();
    growth.observe(area);
    signal.addEventListener("abort", stop);
    for (const type of ["pointerdown", "wheel", "keydown"]) {
      window.addEventListener(type, stop, { capture: true, passive: true, signal });
    }
  }
}
