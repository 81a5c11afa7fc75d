/** Shows the lesson that is due. The game waits until it has been read. */

import { all, onAction, one, setFlags } from "../dom.js";
import { LESSONS } from "./lessons.js";
import { lessonShowing, store } from "./storage.js";

/** @import { Lesson } from "./lessons.js" */

function render() {
  const lesson = lessonShowing();
  for (const text of all("#lesson [data-lesson]")) {
    text.classList.toggle("due", text.dataset.lesson === lesson);
  }
  setFlags({ lesson, beginner: !store.state.learned.length });
}

/** @param {Lesson[]} learned */
function setLearned(learned) {
  store.update({ learned });
  one("#commentary").focus({ preventScroll: true });
}

function learn() {
  const lesson = lessonShowing();
  if (lesson) setLearned([...store.state.learned, lesson]);
}

export function mountTeacher() {
  onAction("learn", learn);
  onAction("skipLessons", () => setLearned(LESSONS));
  onAction("relearn", () => setLearned([]));
  store.watch(render);
}
