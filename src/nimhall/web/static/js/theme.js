// A plain script in the head, so that a chosen theme applies before the first paint.
{
  const root = document.documentElement;
  /** @param {() => void} use Storage can be blocked, and then the choice lasts for one page. */
  const withStorage = (use) => {
    try {
      use();
    } catch {}
  };
  withStorage(() => {
    root.dataset.theme = localStorage.getItem("theme") ?? "";
  });
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("#theme"))) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const chosen = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    root.dataset.theme = chosen;
    withStorage(() => localStorage.setItem("theme", chosen));
  });
}
