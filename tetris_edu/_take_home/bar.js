// The title of a student's own game, and the button that downloads it as one file.
import { _ } from "../_language/words.js";
import { connect, takeKey } from "../_widgets/channel.js";
import { download } from "../_widgets/download.js";

const WORDS = {
  button: _("Take it home"),
  packing: _("Packing your code…"),
  adding: _("Adding Python to the file…"),
  firstTime: _("Adding Python to the file. The first time, this needs the internet…"),
  downloading: (/** @type {number} */ bytes) => _("Downloading Python: {done} of about 12 MB…", { done: Math.floor(bytes / 1e6) }),
  offline: _("The file was not made: Python did not download from the site. Check the internet, reload this page, and try again."),
  gone: _("Python has stopped or restarted. Run this code box again."),
};

/**
 * On the site, the end of the file comes from the site itself.
 * @param {string} address
 * @param {(count: number) => void} onBytes
 */
async function fetchEngine(address, onBytes) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(response.statusText);
  const counter = new TransformStream({
    transform(part, stream) {
      onBytes(part.length);
      stream.enqueue(part);
    },
  });
  const text = await new Response(response.body.pipeThrough(counter)).text();
  if (!text.includes('id="end"')) throw new Error("this is some other page, such as a network's sign-in");
  return text;
}

/** @type {import("@anywidget/types").Render<{title: string, poster: string, on_the_site: boolean, line: string}>} */
async function render({ model, el, signal }) {
  el.classList.add("tetris-home-bar");
  el.innerHTML = `<div class="strip"><b class="title" dir="auto"></b>${model.get("poster")}
    <button type="button">${WORDS.button}</button></div><div class="news" role="status"></div>`;
  const [title, button, news] = [".title", "button", ".news"].map((name) => /** @type {HTMLElement} */ (el.querySelector(name)));
  title.textContent = model.get("title");
  const say = (/** @type {string} */ text) => news.replaceChildren(text);
  let downloaded = 0;
  const onBytes = (/** @type {number} */ count) => {
    const text = WORDS.downloading((downloaded += count));
    if (news.textContent !== text) say(text);
  };
  const ask = await connect(model, signal, () => {}, (message) => onBytes(message.downloaded));

  /** Gives what to show at the end: HTML from Python, or one of our sentences. */
  async function make() {
    say(WORDS.packing);
    const start = await ask({ do: "page" });
    if (!start?.page) return start?.html ?? WORDS.gone;
    say(model.get("on_the_site") ? WORDS.adding : WORDS.firstTime);
    downloaded = 0;
    const address = document.documentElement.dataset.tetrisEngine ?? "";
    const end = model.get("on_the_site")
      ? await fetchEngine(address, onBytes).then((engine) => ({ engine }), () => ({ html: WORDS.offline }))
      : await ask({ do: "engine" });
    if (!end?.engine) return end?.html ?? WORDS.gone;
    download(start.file, new Blob([start.page, end.engine], { type: "text/html" }));
    return start.done;
  }

  el.addEventListener("keydown", takeKey);
  button.onclick = async () => {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    news.innerHTML = await make();
    button.ariaDisabled = "false";
  };
}

export default { render };
