// After Shift+Enter the notebook holds the next cell still, so a tall output grows upwards, out of the window.
// This runs inside that output, and keeps its top in view until the reader does something.
{
  const WATCH_FOR = 10_000; // milliseconds: a board is drawn some time after its output arrives
  const area = document.currentScript?.closest(".jp-OutputArea");
  const cell = area?.closest(".jp-Cell");
  const view = cell?.closest(".jp-WindowedPanel-outer");
  if (area && cell && view) {
    const growth = new ResizeObserver(() => {
      if (![cell, cell.nextElementSibling].some((near) => near?.matches(".jp-mod-active"))) return;
      // With an error's card, the code that has to be fixed is shown too, if there is room.
      const error = area.querySelector(".tetris-error");
      const whole = error ? cell : area;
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
