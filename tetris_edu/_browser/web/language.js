// Each page is built once in each language. templates/page.html keeps which one was chosen.
const { language = "en", mark = "" } = document.documentElement.dataset;

export const LANGUAGE = language;
export const LANGUAGE_TAG = document.documentElement.lang; // before JupyterLite changes it

/** The file of the page with this name, in this page's language. @param {string} name */
export const pageNamed = (name) => `${name}${mark}.html`;

/** In a class, the next student at this tab starts in the class's language. */
export const forgetLanguage = () => sessionStorage.removeItem("tetris-edu language");
