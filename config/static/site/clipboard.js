/**
 * Call it during a tap.
 * @param {string} text
 * @returns {Promise<boolean>} Whether the text is on the clipboard.
 */
export async function copy(text) {
  // Plain HTTP, as on a party's network, has no `navigator.clipboard`.
  if (!navigator.clipboard) return copyAsSelection(text);
  return navigator.clipboard.writeText(text).then(
    () => true,
    () => copyAsSelection(text),
  );
}

/** @param {string} text */
function copyAsSelection(text) {
  // A field would take the focus, and bring up a phone's keyboard.
  const holder = document.createElement("span");
  document.body.append(Object.assign(holder, { className: "visually-hidden", textContent: text }));
  getSelection()?.selectAllChildren(holder);
  const isCopied = document.execCommand("copy");
  holder.remove();
  return isCopied;
}
