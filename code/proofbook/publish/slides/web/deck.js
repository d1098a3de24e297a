// Starts reveal.js, and keeps a clicker working after an explorer's control has been used.

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0.01,
  maxScale: 8,
  center: false,
  hash: true,
  slideNumber: "c",
  transition: "none",
  controlsTutorial: false,
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});

// The speaker's preview opens at the start of the slide. If it reported that, the hall would follow.
if (Reveal.getConfig().postMessageEvents) {
  Reveal.configure({ postMessageEvents: false });
  Reveal.on("ready", () => Reveal.configure({ postMessageEvents: true }));
}

// A hall is usually lit, so a deck starts light whatever the lecturer's own screen prefers.
Reveal.addKeyBinding({ keyCode: 68, key: "D", description: "Dark or light" }, () => {
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
});

if (matchMedia("(hover: none)").matches) {
  const keys = document.querySelector(".keys");
  const pdf = keys.querySelector("a");
  keys.replaceChildren("Swipe · Best held sideways", ...(pdf ? [" · ", pdf] : []));
}

// reveal.js ignores every key while a control has the focus.
const release = () => document.activeElement.matches("input") && document.activeElement.blur();
addEventListener("keydown", ({ key }) => /^(Page|Escape)/.test(key) && release(), true);
addEventListener("click", ({ detail }) => detail && setTimeout(release));
for (const form of document.forms) form.dataset.preventSwipe = "";
