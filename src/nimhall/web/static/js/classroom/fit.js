// Nobody can scroll a projector, so a slide that is too tall is shown in smaller type.

const SCALES = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7];
const NARROWEST_PROJECTOR = 800;

export function fit() {
  const page = document.documentElement;
  for (const scale of SCALES) {
    page.style.setProperty("--fit", String(scale));
    if (innerWidth < NARROWEST_PROJECTOR || page.scrollHeight <= page.clientHeight) return;
  }
}

/** @param {HTMLElement} slide Parts of it arrive late, and a demonstration grows as it is played. */
export function keepFitting(slide) {
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(slide);
}
