// Light or dark, and the style sheet's colours for whatever paints on a canvas.

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
/** @type {Map<string, string>} */
const known = new Map();

function apply() {
  document.documentElement.style.colorScheme = localStorage.getItem("theme") ?? "";
  known.clear();
  dispatchEvent(new Event("themechange"));
}

export function switchTheme() {
  const system = prefersDark.matches ? "dark" : "light";
  const theme = (localStorage.getItem("theme") ?? system) === "dark" ? "light" : "dark";
  if (theme === system) localStorage.removeItem("theme");
  else localStorage.setItem("theme", theme);
  apply();
}

/** A canvas cannot read a colour such as `--blue`, but an element can. @param {string} name */
export function colour(name) {
  if (!known.has(name)) {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(--${name})`;
    known.set(name, getComputedStyle(probe).color);
    probe.remove();
  }
  return String(known.get(name));
}

prefersDark.addEventListener("change", apply);
apply();
