// The page's texts, which come with it in every language, and the switch between them.

import { embedded } from "./dom.js";
import { thisTab } from "./storage.js";

const texts = embedded("texts");
const listeners = [];
let isChosen = false;

// No module runs until all that it imports have come.
document.getElementById("not-loaded").remove();

export const language = () => document.documentElement.lang;

/** For a link: the language only if somebody chose it. Otherwise each browser picks its own. */
export const keptLanguage = () => (isChosen ? { lang: language() } : {});

/** `{count}` inserts a fact, and `{count:cell|cells}` picks the singular or plural. */
export function say(key, facts = {}) {
  return texts[language()][key].replace(/\{(\w+)(?::(.*?)\|(.*?))?\}/g, (_, name, one, many) => {
    if (one === undefined) return facts[name];
    return Math.abs(facts[name]) === 1 ? one : many;
  });
}

/** A number as it is written at school, with a true minus sign. */
export const numeral = (number) => String(number).replace("-", "−");

export const onLanguageChange = (listener) => listeners.push(listener);

function speak(chosen) {
  isChosen = true;
  thisTab.write("language", chosen);
  document.documentElement.lang = chosen;
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(element.dataset.say);
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.ariaLabel = say(element.dataset.label);
  }
  for (const element of document.querySelectorAll("[data-language]")) {
    element.ariaPressed = element.dataset.language === chosen;
  }
  for (const listener of listeners) listener();
}

for (const element of document.querySelectorAll("[data-language]")) {
  element.addEventListener("click", () => {
    const url = new URL(location.href);
    if (url.searchParams.has("lang")) {
      url.searchParams.set("lang", element.dataset.language);
      history.replaceState(history.state, "", url);
    }
    for (const field of document.getElementsByName("lang")) field.value = element.dataset.language;
    speak(element.dataset.language);
  });
}

const wanted = new URLSearchParams(location.search).get("lang") ?? thisTab.read("language");
if (Object.hasOwn(texts, wanted)) speak(wanted);
